"""The typed line takes dice, and the table's own words."""

from html import unescape

import pytest

from tests.browser.staging import give_extras
from tests.pages.test_typed_line import type_line


@pytest.fixture
def typed(gm, asha, bram):
    give_extras(gm, asha)
    gm.send("add_foe", name="Wolf", count=2)

    def typed(line):
        response = type_line(gm, line)
        return gm.events()[-1]["text"] if response.status_code == 302 else unescape(response.text)

    return typed


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("2d6", "The GM rolls 2d6: "),
        ("/r 2D6 + 1 for Luck", "The GM rolls 2d6 + 1 for Luck: "),
        ("secret d20 3 guards listen", "The GM rolls 1d20 for 3 guards listen in secret: "),
        ("asha 4dF", "Asha rolls 4dF: "),
        ("roll asha luck", "Asha rolls 2d6 + 1 for Luck: "),
        ("roll weather", " on Weather: "),
        ("roll weath for bram", "Bram rolls "),
        ("tag bram poisoned", "Bram is tagged Poisoned -1 for 3 more turns."),
        ("tag br wolves on fire -2 scene", "Wolf 2 is tagged On fire -2 until the scene ends."),
        ("untag asha pois", "Asha is no longer tagged Poisoned."),
        ("asha silver -37", "Asha has Silver at 100 (-37)."),
        ("guards +1", "The guards arrive: 3 of 6 (+1)."),
        ("2d6 + luck", "must come after “2d6 +”, not “luck”"),
        ("2d", "ides must come after “2d”"),
        ("asha silver", "Add how much, with its sign"),
        ("tag asha", "Say whom to tag and with what"),
        ("roll snow", "Say what to roll"),
        ("asha 3 sharp", "“sharp” matches no name or word that a hit takes"),
    ],
)
def test_a_line(typed, line, told):
    assert told in typed(line)


def test_the_gms_page_has_the_words_to_complete(gm, typed):
    browser = gm.browser()
    page = browser.get(browser.home).text
    assert all(f'<option value="{word}">' in page for word in ("Poisoned", "Weather", "Silver"))
