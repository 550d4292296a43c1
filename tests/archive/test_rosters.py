import csv
import re
from html import unescape
from io import BytesIO, StringIO

import openpyxl
import pytest

from sheets import limits
from sheets.models import Campaign
from sheets.storage.tables import read_board
from sheets.transfer.roster.parser import read_roster
from tests.archive.files import upload

ROWS = [
    ["name", "kind", "armor", "resolve", "heroic", "resistance lethal", "notes"],
    ["Zoë", "pc", "light", 4, "", "", "Café, “salt”; dust"],
    ["Dune Ogre", "npc", "none", 6, "yes", 1, "Two\nlines"],
]
EXPECTED = [
    {"name": "Zoë", "kind": "pc", "notes": ROWS[1][6], "sheet": {"resolve": 4, "armor": "light"}},
    {
        "name": "Dune Ogre",
        "kind": "npc",
        "notes": "Two\nlines",
        "sheet": {"resolve": 6, "armor": "none", "heroic": True, "resistance": {"lethal": 1}},
    },
]


def text(rows=ROWS, **dialect):
    csv.writer(file := StringIO(), **dialect).writerows(rows)
    return file.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for place, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Page {place + 1}")
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


UNTIDY = [
    ["Our party"],
    [],
    ["", " NAME ", "Kind", "Armour", "RESOLVE", "Heroic?", "Lethal resistance", "Notes", "Hair"],
    ["", " Zoë\xa0", "PC", " Light ", "4.0", "", "-", ROWS[1][6], "red"],
    [""] * 9,
    ["", "Dune Ogre", "NPC", "None", "6,0", "TRUE", "+1", "Two\r\nlines"],
]
SAVED_AS = {
    "clean": text().encode(),
    "semicolons": ("sep=;\r\n" + text(delimiter=";")).encode("utf-8-sig"),
    "Excel's Unicode text": text(delimiter="\t").encode("utf-16"),
    "Windows-1252": text().encode("cp1252"),
    "old Mac line ends": text().replace("\r\n", "\r").encode(),
    "pasted": text(delimiter="\t"),
    "pasted from a chat": f"```csv\n{text()}```",
    "untidy": text(UNTIDY, delimiter=";").encode(),
    "xlsx": workbook(ROWS),
    "untidy xlsx": workbook([["Notes for tonight"]], UNTIDY),
}


@pytest.fixture
def board(gm, owner):
    return read_board(Campaign.objects.get())


def test_files_as_people_save_them_read_as_a_clean_one(board, subtests):
    for name, source in SAVED_AS.items():
        with subtests.test(name):
            roster = read_roster(board, source)
            assert (roster.faults, roster.characters) == ([], EXPECTED)


def test_a_very_short_file_is_not_taken_for_another_encoding(board):
    assert read_roster(board, "name,resolve\r\n€,4\r\n".encode()).characters[0]["name"] == "€"


def test_what_is_ignored_or_surprising_is_named(board):
    roster = read_roster(board, "name,Hair,player\nAsha,red,first PLAYER\nAsha,,Nobody")
    assert roster.characters[0]["owner"] in board.table.players
    assert roster.remarks == [
        "Ignored, as the game has no such field: “Hair”.",
        "Row 3: nobody called “Nobody” has joined, so the GM plays them.",
        "Row 3: there is already a “Asha”.",
    ]


FAULTS = {
    "Title\nname,Armour\nAsha,light\nBram,tin": "Row 4, column B (Armour): “tin” is not one of",
    "name,resolve\nAsha,4.5": "Row 2, column B (resolve): “4.5” is not a whole number",
    "name;resolve\nAsha;1.000": "Row 2, column B (resolve): “1.000” is not a whole number",
    "name,resolve\nAsha,7": "Row 2, column B (resolve): must be 1 to 6",
    "name,resolve\n,4": "Row 2, column A (name): every character needs a name",
    "name,armor,armour\nAsha": "Row 1, column C (armour): there is already a column for armor",
    "name\nAsha, the Bold": "Row 2, column B: “the Bold” is under no heading",
    'name,notes\nAsha,"oops\nBram,': "Row 2: a quotation mark is opened and never closed",
    workbook([["name", "resolve"], ["Asha", "=2+2"]]): "Row 2, column B (resolve): the formula",
    "Asha,4\nBram,5": "needs a row of headings",
    "name,resolve\n": "nobody under the headings",
    b"PK\x03\x04 but no workbook": "not CSV or xlsx",
}


def test_a_real_error_names_its_row_and_column_and_adds_nobody(gm, subtests):
    for source, cause in FAULTS.items():
        with subtests.test(cause):
            content = source.encode() if isinstance(source, str) else source
            assert cause in gm.call("POST", "roster", content).json()["error"]["message"]
    assert gm.table()["event"] == 0


@pytest.mark.parametrize("limit", ["ROSTER_ROWS", "ROSTER_BYTES", "WORKBOOK_UNPACKED_BYTES"])
def test_a_roster_beyond_a_limit(gm, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    assert gm.call("POST", "roster", workbook(ROWS)).status_code == 413


def test_a_preview_adds_nobody_and_confirming_it_is_one_event(gm, post):
    preview = post(gm, "roster", file=upload(text().encode()))
    assert "Preview: 2 characters" in preview.text
    assert gm.table()["event"] == 0

    command = unescape(re.search('name="command" value="([^"]*)"', preview.text)[1])
    for _ in range(2):
        post(gm, "add-roster", command=command)
    assert [each["name"] for each in gm.table()["characters"]] == ["Zoë", "Dune Ogre"]
    gm.send("undo", event=1)
    assert gm.table()["characters"] == []


def test_a_refused_paste_is_kept(gm, post):
    assert (
        ">name,armor\nAsha,tin</textarea>" in post(gm, "roster", rows="name,armor\nAsha,tin").text
    )


def test_a_formula_stays_text_in_the_csv_and_comes_back_as_it_was(gm, outsider):
    names = ["=1+1", "@home", "-Dash", "'=quoted", "'Tis"]
    for name in names:
        gm.add(name)
    content = gm.call("GET", "roster").content

    cells = [row["name"] for row in csv.DictReader(StringIO(content.decode("utf-8-sig")))]
    assert cells == ["'=1+1", "'@home", "'-Dash", "''=quoted", "'Tis"]
    assert [c["name"] for c in outsider.post("roster", content)["table"]["characters"]] == names


def test_the_template_has_only_headings_that_are_read(gm, board):
    browser = gm.browser()
    roster = read_roster(board, browser.get(browser.home + "template.csv").content + b"Asha")
    assert (roster.remarks, roster.characters) == ([], [{"name": "Asha"}])
