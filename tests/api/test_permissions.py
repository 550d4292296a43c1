import pytest

from tests.seats import Gm


def hit(character):
    return {"action": "damage", "targets": [character], "amount": 1, "type": "bashing"}


def step(character, by):
    return {"action": "step_die", "character": character, "track": "stamina", "by": by}


def edit(character, **fields):
    return {"action": "edit_character", "character": character, **fields}


def heal(character):
    return {"action": "heal", "targets": [character], "track": "poise", "amount": 1}


@pytest.mark.parametrize("command", [hit, heal, lambda c: step(c, -1), lambda c: edit(c, name="A")])
def test_a_player_acts_only_for_their_own_character(owner, teammate, asha, command):
    assert teammate.refused(**command(asha))["message"] == "Asha is not yours to play."
    assert owner.attempt(**command(asha)).status_code == 200


@pytest.mark.parametrize(
    "command",
    [
        lambda c: {"action": "end_scene"},
        lambda c: {"action": "long_break"},
        lambda c: {"action": "set_house_rules", "house_rules": {"halving": "up"}},
        lambda c: {"action": "override", "character": c, "dead": True},
        lambda c: {"action": "add_injury", "character": c, "injury": "blinded"},
        lambda c: {"action": "duplicate_character", "character": c},
        lambda c: {"action": "set_presence", "targets": [c], "presence": "benched"},
        lambda c: {"action": "add_character", "name": "Pet", "kind": "npc"},
        lambda c: {"action": "add_character", "name": "Spy", "visibility": "hidden"},
        lambda c: edit(c, visibility="hidden"),
        lambda c: edit(c, owner=None),
        lambda c: edit(c, gm_notes=""),
    ],
)
def test_the_rest_is_the_gms(gm, owner, asha, command):
    assert owner.refused(**command(asha))["code"] == "not_allowed"
    assert gm.attempt(**command(asha)).status_code == 200


def test_a_prompt_is_for_its_player_and_the_gm(gm, owner, teammate, asha):
    gm.hit(asha, 12)
    [prompt] = owner.table()["prompts"]

    assert teammate.table()["prompts"] == []
    assert teammate.refused("answer", prompt=prompt["id"], option="stay")["code"] == "not_allowed"
    gm.answer(asha, "knocked_out")
    assert owner.character(asha)["status"] == ["knocked_out"]


@pytest.mark.parametrize(("visibility", "prompts"), [("condition", 1), ("hidden", 0)])
def test_the_attackers_player_picks_the_f_unless_the_target_is_hidden(
    gm, owner, asha, visibility, prompts
):
    envoy = gm.add("Envoy", kind="npc", visibility=visibility)

    gm.hit(envoy, 12, "flush", attacker=asha)

    assert len(owner.table()["prompts"]) == prompts
    assert len(gm.table()["prompts"]) == 1


def test_a_character_can_be_handed_to_another_player(gm, owner, teammate, outsider, asha):
    stranger = outsider.seat("Stranger")
    assert gm.refused(**edit(asha, owner=stranger.id))["message"].startswith("owner:")

    gm.send(**edit(asha, owner=teammate.id))

    assert owner.refused(**hit(asha))["code"] == "not_allowed"
    assert teammate.attempt(**hit(asha)).status_code == 200


def test_server_dice_forbid_players_their_own_dice_and_results(http):
    gm = Gm(http, player_dice="server")
    player = gm.seat("Player")
    asha = player.add("Asha")
    gm.hit(asha, 12, "lethal")
    [prompt] = player.table()["prompts"]

    entered = player.refused("answer", prompt=prompt["id"], option="roll", dice=[1, 1])
    gm.answer(asha, "roll", dice=[1, 1])

    assert entered["code"] == "not_allowed"
    assert player.refused("riven", character=asha, result="success")["code"] == "not_allowed"


def test_gm_edits_leave_players_only_lowering_and_words(http):
    gm = Gm(http, player_edits="gm")
    player = gm.seat("Player")
    asha = player.add("Asha")

    player.send(**step(asha, -1))
    player.send(**edit(asha, name="Ash", notes="Owes Bram"))

    strong = {"action": "add_character", "name": "Titan", "sheet": {"resolve": 6}}
    for command in (step(asha, 1), heal(asha), edit(asha, sheet={"armor": "heavy"}), strong):
        assert player.refused(**command)["code"] == "not_allowed"


def test_a_players_edit_to_their_own_numbers_is_flagged(gm, owner, asha):
    assert owner.send(**edit(asha, sheet={"resolve": 6}))["by_hand"]
    assert not owner.send(**edit(asha, notes="Tired"))["by_hand"]
    assert not gm.send(**edit(asha, sheet={"resolve": 5}))["by_hand"]
