"""Preparing encounters, and going on to the next scene."""

import json

import pytest

from rules.core import encounter_edits, games
from tests.seats import Gm


def encounters(gm):
    return {each["name"]: each for each in gm.get("encounters")["encounters"]}


def members(gm, name):
    names = {each["id"]: each["name"] for each in gm.named(bench=True).values()}
    return [names[each] for each in encounters(gm)[name]["members"]]


@pytest.fixture
def bridge(gm, from_library):
    gm.send("add_encounter", name="Bridge", notes="The chief **lies**")
    return from_library("Bandit", count=2, benched=True, group="bridge")


@pytest.mark.parametrize("key", games.KEYS)
def test_next_scene_is_one_event_that_one_undo_takes_back(http, key):
    gm = Gm(http, key)
    player = gm.seat("Ann")
    player.add("Asha")
    gm.add("Ogre", kind="npc", visibility="full")
    gm.send("add_encounter", name="Bridge", notes="Secret")
    gm.send("add_foe", name="Thug", count=2, benched=True, group="Bridge")
    before = gm.get("table?bench=true"), encounters(gm)

    event = gm.send("next_scene", encounter="BRIDGE")

    assert (gm.table()["scene"], encounters(gm)["Bridge"]["played_in"]) == (2, 2)
    assert list(player.named()) == ["Asha", "Thug 1", "Thug 2"]
    assert player.named()["Thug 1"]["sheet"] == {}
    gm.send("undo", event=event["number"])
    assert (gm.get("table?bench=true") | {"event": before[0]["event"]}, encounters(gm)) == before


def test_its_notes_stand_beside_the_cards_for_that_scene(gm, bridge, read):
    assert "The chief lies" not in read(gm, "")
    event = gm.send("next_scene", encounter="Bridge")
    gm.send("edit_encounter", encounter="Bridge", notes="The chief flees")
    assert "The chief flees" in read(gm, "")

    gm.send("undo", event=event["number"])
    assert "The chief flees" not in read(gm, "")
    gm.send("bring_on", group="Bridge")
    assert "The chief flees" in read(gm, "")
    gm.send("end_scene")
    assert "The chief flees" not in read(gm, "")


def test_a_recurring_villain_keeps_his_wounds_and_is_not_retired(gm, bridge):
    villain = gm.add("Vizier", kind="npc", benched=True, sheet={"heroic": True})
    gm.send("add_encounter", name="Tower")
    for name in ("Bridge", "Tower"):
        gm.send("join_encounter", encounter=name, targets=[villain])
    gm.send("next_scene", encounter="Bridge")
    gm.send("add_injury", character=villain, injury="blinded")
    gm.send("override", character=villain, knocked_out=True)
    gm.hit(bridge[0], 20, "lethal")

    gm.send("next_scene")
    presences = {name: each["presence"] for name, each in gm.named(bench=True).items()}
    gm.send("next_scene", encounter="Tower")

    assert presences == {"Bandit 1": "retired", "Bandit 2": "benched", "Vizier": "benched"}
    assert [(c["name"], c["wounds"]) for c in gm.table()["characters"]] == [("Vizier", ["blinded"])]


def test_one_who_is_in_this_scene_and_the_next_never_leaves(gm, owner, bridge):
    ogre = gm.add("Ogre", kind="npc", visibility="full")
    gm.send("join_encounter", encounter="Bridge", targets=[ogre])

    gm.send("next_scene", encounter="Bridge")

    assert "Ogre" not in owner.events()[-1]["text"]
    assert "Ogre" in owner.named()


def test_a_group_is_an_encounter_and_can_be_given_notes_and_a_new_name(gm):
    gm.add("Ogre", kind="npc", benched=True, group="Ambush")
    gm.add("Jackal", kind="npc", benched=True, group="ambush")
    assert members(gm, "Ambush") == ["Ogre", "Jackal"]

    gm.send("edit_encounter", encounter="AMBUSH", name="Dunes", notes="At dawn")

    assert list(encounters(gm)) == ["Dunes"]
    assert gm.refused("bring_on", group="Ambush")["status"] == 404
    gm.send("bring_on", group="Dunes")
    assert list(gm.named()) == ["Ogre", "Jackal"]


def test_each_encounter_counts_from_one_and_reinforcements_are_renumbered(gm, bridge, from_library):
    from_library("Bandit", count=2, benched=True, group="Camp")
    from_library("Bandit", benched=True, group="Camp")
    assert members(gm, "Camp") == ["Bandit 1", "Bandit 2", "Bandit 3"]

    gm.send("bring_on", group="Bridge")
    gm.send("bring_on", group="Camp")

    assert sorted(c["name"] for c in gm.table()["characters"]) == [f"Bandit {n}" for n in "12345"]


def test_taking_out_and_removing_leave_the_foes_on_the_bench(gm, bridge, read):
    gm.send("leave_encounter", encounter="Bridge", targets=bridge[:1])
    assert members(gm, "Bridge") == ["Bandit 2"]

    removal = gm.send("remove_encounter", encounter="Bridge")
    assert encounters(gm) == {}
    assert "Also on the bench Bandit 1" in read(gm, "bench")

    gm.send("undo", event=removal["number"])
    assert encounters(gm)["Bridge"]["notes"] == "The chief **lies**"


def test_each_heros_chances_are_those_of_the_roll_itself(gm, owner, bridge, read):
    asha = owner.add("Asha", sheet={"attributes": {"strength": 1, "valor": 3}})
    gm.send("add_tag", targets=[asha], name="Tired", modifier=-1)

    [odds] = encounters(gm)["Bridge"]["odds"]

    # Masque and the tag cancel out, so against power 6 strength needs a 5 on either die.
    assert odds["foe"] == "Bandit \N{MULTIPLICATION SIGN}2"
    assert odds["chances"]["strength test"] == "56% (20/36)"
    assert odds["chances"]["valor save"] == "89% (32/36)"
    assert "56% (20/36)" in read(gm, "encounters")
    gm.send("bring_on", group="Bridge")
    [roll, *_] = gm.preview("roll", character=asha, attribute="strength", opponent=bridge[0])
    assert "56% (20/36)" in roll["text"]


def test_refusals_change_nothing(gm, owner, bridge, monkeypatch):
    gm.send("add_encounter", name="Tower")
    monkeypatch.setattr(encounter_edits, "MOST_ENCOUNTERS", 2)
    stale = {"encounter": "Bridge", "notes": "Mine", "from": {"notes": "Older"}}

    assert (
        gm.refused("next_scene", encounter="Moon")["message"] == "encounter: none is called “Moon”"
    )
    assert gm.refused("add_encounter", name="bridge")["code"] == "invalid"
    assert gm.refused("edit_encounter", encounter="Tower", name="Bridge")["code"] == "invalid"
    assert gm.refused("edit_encounter", **stale)["code"] == "stale"
    assert "holds 2 encounters" in gm.refused("add_encounter", name="Third")["message"]
    assert owner.refused("next_scene")["status"] == 403
    assert owner.call("GET", "encounters").status_code == 403


def test_a_player_hears_nothing_of_preparing_one_or_of_undoing_that(gm, owner, asha):
    ogre = gm.add("Ogre", kind="npc", visibility="full")
    before = json.dumps([owner.events(), owner.table()["characters"]])

    sent = [
        gm.send("add_encounter", name="Treason"),
        gm.send("join_encounter", encounter="Treason", targets=[ogre]),
        gm.send("edit_encounter", encounter="Treason", name="Worse", notes="He did it"),
        gm.send("leave_encounter", encounter="Worse", targets=[ogre]),
        gm.send("remove_encounter", encounter="Worse"),
    ]
    for event in reversed(sent):
        gm.send("undo", event=event["number"])

    assert json.dumps([owner.events(), owner.table()["characters"]]) == before
