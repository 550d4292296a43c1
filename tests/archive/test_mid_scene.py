"""Campaigns that the first release exported in mid-scene, with effects standing and prompts open.

Each sample's JSON holds what that release's API answered for it.
"""

import json
from pathlib import Path

import pytest

from tests.archive.files import imported
from tests.seats import Seat

SAMPLES = Path(__file__).parent / "samples" / "v1_mid_scene"


def opened(http, key):
    gm = imported(http, (SAMPLES / f"{key}.jsonl.gz").read_bytes())
    return gm, {each["name"]: each["id"] for each in gm.table()["characters"]}


def player_at(gm):
    seat = gm.get("seats")["seats"][1]
    return Seat(gm.http, seat["token"], seat["id"])


def as_released(now, then):
    """`now` without the fields that have been added since."""
    if isinstance(then, dict):
        return {key: as_released(now[key], value) for key, value in then.items()}
    return now


@pytest.mark.parametrize("key", ["impairments", "wilder_world", "straalara"])
def test_it_reads_as_it_did_and_every_prompt_can_be_answered(http, key):
    gm, _ = opened(http, key)
    then, table = json.loads((SAMPLES / f"{key}.json").read_text()), gm.table()

    sheets = {each["name"]: each["sheet"] for each in table["characters"]}
    assert as_released(sheets, then["sheets"]) == then["sheets"]
    assert [[p["id"], p["question"], p["options"]] for p in table["prompts"]] == then["prompts"]
    assert [event["text"] for event in gm.events()] == then["log"]
    for browser in (gm.browser(), player_at(gm).browser()):
        assert browser.get(browser.home).status_code == 200

    for prompt in table["prompts"]:
        gm.send("answer", prompt=prompt["id"], option=prompt["options"][-1], text="1")
    assert gm.table()["prompts"] == []


def test_a_check_that_was_put_to_a_player_who_may_not_answer_says_so(http):
    gm, ids = opened(http, "impairments")
    browser = player_at(gm).browser()

    assert "The GM enters results at this table." in browser.get(browser.home).text
    assert "no longer collapsing" in gm.send("heal", targets=[ids["Bram"]], amount=1)["text"]


def test_the_offers_of_a_fight_lapse_in_the_log(http):
    gm, _ = opened(http, "wilder_world")

    text = gm.send("end_scene")["text"]

    for lapsed in ("offer to treat", "loses the attack on", "no fate chosen"):
        assert lapsed in text


def test_willpower_that_was_spent_still_serves_the_next_roll(http):
    gm, ids = opened(http, "straalara")

    gm.send("roll_pool", character=ids["Asha"], pool=3, dice=[2, 2, 2])

    roll = gm.character(ids["Asha"])["sheet"]["last_roll"]
    assert (roll["faces"], roll["successes"]) == ([2, 2, 2], 1)
