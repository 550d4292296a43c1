"""A TWE conflict through storage: undo, correction and what each seat is sent."""

import pytest


@pytest.fixture
def ogre(gm):
    return gm.add("Ogre", kind="npc", visibility="condition", sheet={"power": 43})


def effects(seat, character):
    return [badge["label"] for badge in seat.character(character)["badges"]]


def test_a_mob_reads_as_the_contract_says(gm):
    soldiers = gm.add("Soldiers", kind="mob", sheet={"members": 6, "power": 6})
    gm.hit(soldiers, 9, "lethal")
    sheet = gm.character(soldiers)["sheet"]
    assert (sheet["stamina"], sheet["attack_power"]) == (
        {"tier": None, "value": 3, "tiers_left": 4},
        10,
    )
    assert (
        gm.refused("add_character", name="Crowd", kind="mob", sheet={"members": 9})["status"] == 400
    )


def test_undoing_a_roll_takes_back_its_end_and_its_effect(gm, owner, asha, ogre):
    gm.send("pass_call")
    before = gm.table()
    roll = owner.send("roll", character=asha, opponent=ogre, result="success")
    owner.answer(asha, "entangle")
    assert effects(owner, ogre) == ["Entangled by Asha"]
    gm.send("undo", event=roll["number"])
    assert gm.table() == before | {"event": before["event"] + 3}


def test_another_characters_action_does_not_block_an_undo(gm, owner, teammate, asha, bram):
    gm.send("pass_call")
    first = owner.send("act", character=asha)
    teammate.send("act", character=bram)
    owner.send("undo", event=first["number"])
    assert [turn["acted"] for turn in gm.table()["overview"]["turns"]] == [False, True]


def test_undoing_a_benching_brings_the_effects_back(gm, asha, ogre):
    gm.send("contested_end", actor=ogre, target=asha, end="weaken")
    benching = gm.send("set_presence", targets=[ogre], presence="benched")
    assert effects(gm, asha) == []
    gm.send("undo", event=benching["number"])
    assert effects(gm, asha) == ["Weakened by Ogre"]


def test_undoing_an_entrance_leaves_no_effect_or_choice_stuck(gm, owner, asha):
    spy = gm.add("Spy", kind="npc", visibility="full", benched=True)
    entrance = gm.send("set_presence", targets=[spy], presence="in_play")
    gm.send("contested_end", actor=spy, target=asha, end="weaken")
    owner.send("roll", character=asha, kind="save", opponent=spy, result="success")
    gm.send("undo", event=entrance["number"], cascade=True)
    assert effects(owner, asha) == []
    owner.answer(asha, "pass")
    assert owner.table()["prompts"] == []


def test_a_correction_is_previewed_applied_and_undone(gm, asha):
    hit = gm.hit(asha, 5)["number"]
    gm.hit(asha, 2)
    [forecast] = gm.preview("correct_hit", event=hit, amount=1)
    assert "stands on might 1" in forecast["text"]
    correction = gm.send("correct_hit", event=hit, amount=1)
    assert gm.die(asha) == "might 1"
    gm.send("undo", event=correction["number"])
    gm.send("correct_hit", event=hit, amount=4)
    assert gm.die(asha) == "weakening 2"


def test_a_hit_is_corrected_again_after_its_new_attacker_has_left(gm, asha, ogre):
    hit = gm.hit(asha, 2)["number"]
    gm.send("correct_hit", event=hit, attacker=ogre)
    gm.send("set_presence", targets=[ogre], presence="benched")
    gm.send("end_scene")
    gm.send("correct_hit", event=hit, amount=1)
    assert gm.die(asha) == "might 2"


def test_a_player_gets_no_margin_or_preview_against_a_secret_power(gm, owner, asha, ogre):
    roll = {"character": asha, "opponent": ogre, "attribute": "wisdom"}
    assert "(0/36)" in gm.preview("roll", **roll)[0]["text"]
    with pytest.raises(AssertionError, match="not_allowed"):
        owner.preview("roll", **roll)
    told = owner.send("roll", dice=[2, 2], **roll)["text"]
    assert told.endswith("has AP 3 (Light 2, Truth 2): fails. Ogre earns an end.")
    assert "fails by 40 against 43" in gm.events()[-1]["text"]
