from collections import Counter

import pytest

from tests.rules.twe.playing import ALL_ROLLS


@pytest.mark.parametrize(
    ("amount", "type_", "option"),
    [
        (12, "lethal", "roll"),
        (12, "chaos", "roll"),
        (12, "bashing", "stay"),
        (2, "lethal", "sacrifice"),
    ],
)
def test_a_prompts_odds_are_what_its_36_rolls_give(table, asha, amount, type_, option):
    table.hit(asha, amount, type_)
    start, [shown], results = table.table, table.asking(asha).notes, Counter()
    for dice in ALL_ROLLS:
        table.table = start
        if len(table.answer(asha, option, dice=[*dice, 1, 1]).rolled) == 2:
            results.update(table.wounds(asha) + table.afflictions(asha) or ["death"])
    assert shown.count("%") == len(results)
    for key, ways in results.items():
        total = results.total()
        assert f"{key.replace('_', ' ').title()} {ways / total:.0%} ({ways}/{total})" in shown


def test_a_held_sacrifice_shows_the_odds_of_both_choices(table, asha):
    table.hit(asha, 11)
    table.hit(asha, 1, "lethal")
    sacrifice, falling = table.asking(asha).notes
    assert "Death" not in sacrifice
    assert falling.endswith("Death 3% (1/36)")


@pytest.mark.parametrize("light", ["higher", "lower"])
@pytest.mark.parametrize("power", range(1, 9))
def test_a_rolls_odds_are_what_its_36_rolls_give(table, asha, ogre, power, light):
    table.edit(ogre, power=power)
    roll = {"character": asha, "opponent": ogre, "attribute": "wisdom", "light": light}
    start, shown, ways = table.table, table.preview("roll", **roll), 0
    for dice in ALL_ROLLS:
        table.table = start
        table.send("roll", dice=dice, **roll)
        ways += table.result.startswith("succeeds")
    assert f"({ways}/36)" in shown


def test_a_request_shows_each_attributes_odds(table, asha):
    table.edit(asha, attributes={"valor": 1})
    table.send("ask_roll", targets=[asha], kind="save", target_number=8)
    assert table.asking(asha, is_gm=False).notes[0] == (
        "Against 8: honor 0% (0/36), valor 31% (11/36), initiative 0% (0/36)."
    )


def test_the_gm_is_warned_of_a_request_that_cannot_succeed(table, asha):
    table.send("ask_roll", targets=[asha], target_number=8, secret=True)
    assert "No roll can succeed." in table.asking(asha).notes
    assert table.asking(asha, is_gm=False).notes == ()


def test_a_roll_whose_failure_kills_is_warned_of(table, asha, ogre):
    table.begin_rivening(asha)
    shown = table.preview("roll", character=asha, opponent=ogre, attribute="beauty")
    assert "a failure would kill" in shown
    table.send("ask_roll", targets=[asha], opponent=ogre)
    assert "Rivening: a failure kills." in table.asking(asha).notes
