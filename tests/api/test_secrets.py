import pytest

from tests.fetching import everything_for


def test_leaked_secret_a_hidden_attacker_is_in_nothing_that_a_player_can_fetch(gm, owner, asha):
    lurker = gm.add("MARKERNAME", kind="npc", gm_notes="MARKERNOTE", sheet={"heroic": True})
    gm.hit(asha, 11, "flush", attacker=lurker)
    gm.answer(asha, "friendly")
    owner.answer(asha, "accept")
    gm.send("add_injury", character=lurker, injury="run_through")
    gm.send(
        "undo", event=gm.send("remove_injury", character=lurker, injury="run_through")["number"]
    )
    gm.hit(lurker, 12, "lethal", attacker=asha)

    seen = everything_for(owner)

    assert "Asha takes 12 flush from someone" in seen
    for secret in ("MARKER", lurker, "is Run Through", "run_through", "+1 might"):
        assert secret in everything_for(gm)
        assert secret not in seen


def test_a_hidden_character_is_refused_as_one_that_does_not_exist(gm, owner, asha):
    lurker = gm.add("Lurker", kind="npc")

    def refusals(id):
        return [
            owner.refused("damage", targets=[id], amount=1, type="lethal"),
            owner.refused("damage", targets=[asha], attacker=id, amount=1, type="lethal"),
            owner.refused("answer", prompt=f"{id}.1", option="roll"),
        ]

    assert refusals(lurker) == refusals("0" * 12)
    assert owner.refused("undo", event=2)["code"] == "not_found"


def test_condition_only_shows_a_name_and_a_word(gm, owner):
    ogre = gm.add("Ogre", kind="npc", visibility="condition", sheet={"armor": "heavy"})
    gm.hit(ogre, 9)
    gm.send("add_injury", character=ogre, injury="blinded")

    seen = owner.character(ogre)

    assert (seen["name"], seen["condition"]) == ("Ogre", "worn")
    assert (seen["sheet"], seen["wounds"], seen["injuries"]) == ({}, [], [])
    assert [event["text"] for event in owner.events()][1:] == [
        "Ogre is hit.",
        "Ogre is badly harmed.",
    ]


def test_a_preview_against_a_secret_number_is_the_gms(gm, owner, asha):
    ogre = gm.add("Ogre", kind="npc", visibility="condition")
    hit = {"action": "damage", "targets": [asha], "amount": 2, "type": "bashing"}

    assert owner.call("POST", "previews", hit).status_code == 200
    assert owner.call("POST", "previews", hit | {"attacker": ogre}).status_code == 403


def test_notes_reach_only_the_player_and_gm_notes_nobody(gm, owner, teammate, asha):
    gm.send("edit_character", character=asha, notes="MARKEROWN", gm_notes="MARKERGM")

    assert "MARKEROWN" in everything_for(owner)
    assert "MARKERGM" not in everything_for(owner)
    assert "MARKER" not in everything_for(teammate)


def test_revealing_a_character_does_not_reveal_their_past(gm, owner, asha):
    foe = gm.add("MARKERALIAS", kind="npc")
    gm.hit(asha, 1, attacker=foe)
    unseen = gm.hit(foe, 5)

    gm.send("edit_character", character=foe, name="Ogre", visibility="full")
    gm.send("undo", event=unseen["number"])

    assert [event["text"] for event in owner.events()][1:] == [
        "Asha takes 2 bashing from someone: drops to might 2.",
        "Ogre is in view.",
    ]
    assert "MARKER" not in everything_for(owner)


@pytest.mark.parametrize("hidden_first", [True, False])
def test_hiding_a_character_hides_their_past_from_all_but_their_player(
    gm, owner, teammate, asha, hidden_first
):
    steps = [
        lambda: gm.hit(asha, 1),
        lambda: gm.send("edit_character", character=asha, visibility="hidden"),
    ]
    for step in reversed(steps) if hidden_first else steps:
        step()

    assert "Asha" not in everything_for(teammate)
    assert "Asha takes 1 bashing" in everything_for(owner)


def test_undoing_a_character_takes_back_their_reveal(gm, owner):
    gm.add("MARKERNAME", kind="npc", visibility="full")

    gm.send("undo", event=1)

    assert "MARKER" not in everything_for(owner)


def test_a_hidden_stalker_does_not_change_a_players_preview(gm, owner, asha):
    hit = {"targets": [asha], "amount": 3, "type": "epic"}
    alone = owner.preview("damage", **hit)

    lurker = gm.add("Lurker", kind="npc")
    gm.send("contested_end", actor=lurker, target=asha, end="hide", form="physical")

    assert owner.preview("damage", **hit) == alone
