"""A table as people type or paste it."""

import pytest

from rules.core.extras.table_text import read_rows
from rules.core.extras.tables import TableFields
from rules.core.extras.tag_words import read_tag
from rules.core.refusals import Invalid

CLEAN = "1-3 Clear\n4-5 Wind, 3 days of it\n6 Storm [Soaked -1]"
DASH = "\N{EN DASH}"


def read(rows, expression=None):
    table = TableFields(name="Weather", rows=rows, expression=expression).read()
    table.require_sound()
    return table


def spans(table):
    return str(table.expression), [(row.low, row.high) for row in table.rows]


def test_the_clean_table_and_its_own_writing():
    table = read(CLEAN)
    assert spans(table) == ("d6", [(1, 3), (4, 5), (6, 6)])
    assert (table.rows[1].text, table.rows[2].tag) == ("Wind, 3 days of it", "Soaked -1")
    assert table.written == CLEAN


@pytest.mark.parametrize(
    "rows",
    [
        "\ufeff1-3 Clear\r\n\r\n  4-5   Wind, 3 days of it \r\n6 Storm [Soaked -1]\r\n",
        f"1{DASH}3. Clear\n4 {DASH} 5: Wind, 3 days of it\n6) Storm [Soaked -1]",
        "1 to 3 - Clear\n4,5 Wind, 3 days of it\n6:Storm [Soaked -1]",
        "d6\tWeather\n1-3\tClear\n4-5\tWind, 3 days of it\n6\tStorm [Soaked -1]",
        "Weather\td6\nClear\t1-3\nWind, 3 days of it\t4-5\nStorm [Soaked -1]\t6",
        '"d6"\t"Sky"\n"1-3"\t"Clear"\n"4-5"\t"Wind, 3 days of it"\n"6"\t"Storm [Soaked -1]"',
        "Roll\tResult\n01-03\tClear\n04-05\tWind, 3 days of it\n06\tStorm [Soaked -1]",
        "| d6 | Sky |\n|:--|---|\n|1-3|Clear|\n| 4-5 | Wind, 3 days of it |\n|6|Storm [Soaked -1]|",
        "d6 Weather\n3 or less Clear\n4-5 Wind, 3 days of it\n6+ Storm [Soaked -1]",
    ],
)
def test_other_spellings_give_the_same_table(rows):
    assert read(rows) == read(CLEAN)


@pytest.mark.parametrize(
    ("rows", "expression", "expected"),
    [
        ("Rain\n2d6 wolves\n- 3 goblins", None, ("d3", [(1, 1), (2, 2), (3, 3)])),
        ("Low\nMiddle\nHigh", "2d2", ("2d2", [(2, 2), (3, 3), (4, 4)])),
        ("2-6 Bad\n7-12 Good", None, ("2d6", [(2, 6), (7, 12)])),
        ("01-50 Bad\n51-00 Good", None, ("d100", [(1, 50), (51, 100)])),
        ("-4 to -1 Bad\n0 Even\n+1-4 Good", "4dF", ("4dF", [(-4, -1), (0, 0), (1, 4)])),
    ],
)
def test_the_dice_and_the_ranges(rows, expression, expected):
    table = read(rows, expression)
    assert spans(table) == expected
    assert read(table.written, table.expression) == table


def test_a_row_that_starts_with_a_number_or_ends_in_dice_keeps_its_text():
    table = read("- 3 goblins\n- Coins [2d6]\n- 10 to 12 miles")
    assert [(row.text, row.tag) for row in read(table.written).rows] == [
        ("3 goblins", ""),
        ("Coins [2d6]", ""),
        ("10 to 12 miles", ""),
    ]


@pytest.mark.parametrize(
    ("rows", "expression", "message"),
    [
        ("1-2 A\n5-6 B", None, "the row “5-6 B” leaves a gap before it: no row has 3-4"),
        ("1-4 A\n4-6 B", None, "the row “4-6 B” overlaps “1-4 A” at 4"),
        ("1-5 A", "d6", "the row “1-5 A” leaves a gap after it: 1d6 can also give 6"),
        ("1-12 A", "2d6", "the row “1-12 A” is beyond 2d6, which gives 2 to 12"),
        ("6-1 A", None, "the row “6-1 A” runs backwards"),
        ("1 A\n2", None, "the row “2” has no text"),
        (
            "1 A\n2 B\nForgotten",
            None,
            "line 3, “Forgotten”, does not start with a number",
        ),
        ("1 A\nForgotten\n3 C", None, "no row has 2"),
        ("\n".join(f"{a}{b} A" for a in "123456" for b in "123456"), None, "a d66 table"),
        ("Rain\nSnow\n3 goblins", None, "line 3, “3 goblins”, starts with a number"),
        ("11-36 A\n41-66 B", None, "say which dice to roll"),
        ("1-6 A", "d6!", "none that explode"),
        ("1 A [Doomed -99]", None, "has a tag whose modifier will not do. Enter -20 or more"),
        ("A\n" * 201, None, "give 1 to 200 rows, one to a line, not 201"),
        (" \n", None, "not 0"),
        ("A\n" + "B" * 501, None, "line 2 must be plain text of at most 500 characters"),
    ],
)
def test_a_refusal_points_at_the_row(rows, expression, message):
    with pytest.raises(Invalid) as refusal:
        read(rows, expression)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("Level 3", {"name": "Level 3"}),
        ("Dazed (-1), for 2 turns", {"name": "Dazed", "modifier": -1, "turns": 2}),
        (
            "On fire secret until the scene ends",
            {"name": "On fire", "until": "scene", "shown": "gm"},
        ),
        ('"Needs a rest" +2', {"name": "Needs a rest", "modifier": 2}),
    ],
)
def test_a_tag_in_words(words, fields):
    assert read_tag(words) == fields


@pytest.mark.parametrize(
    "text",
    [
        'Roll,Result\n1,"Rats, and more rats"\n2,Bats\n3,Cats\n4,Hats [see p. 42]',
        "1 Rats, and\nmore rats\n2 **Bats**\n3 Cats\n4 Hats [see p. 42]",
        "1 Rats, and more rats 3 Cats\n2 Bats 4 Hats [see p. 42]",
        "1\tRats, and more rats\t3\tCats\n2\tBats\t4\tHats [see p. 42]",
    ],
)
def test_csv_a_wrapped_line_and_two_columns_give_the_same_rows(text):
    expression, rows = read_rows(text, None)

    assert expression == "d4"
    assert [(row.text, row.tag) for row in rows] == [
        (text, "") for text in ("Rats, and more rats", "Bats", "Cats", "Hats [see p. 42]")
    ]
