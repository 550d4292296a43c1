import pytest

from rules.core.refusals import AgainstRules, Invalid


@pytest.mark.parametrize(
    ("fields", "number"),
    [({"kind": "save"}, 12), ({"kind": "save", "without_numbers": True}, 6), ({"kind": "test"}, 6)],
)
def test_numbers_add_to_power_only_when_the_mob_acts_and_they_help(
    table, asha, soldiers, fields, number
):
    table.roll(asha, soldiers, **fields)
    assert table.number_to_beat == number


def test_a_mob_has_a_body_tier_for_each_member_and_two_face_tiers(table, soldiers):
    sheet = table.sheet(soldiers)
    assert sheet["stamina"] == {"tier": None, "value": 4, "tiers_left": 6}
    assert sheet["poise"] == {"tier": None, "value": 4, "tiers_left": 2}
    assert sheet["attack_power"] == 12


def test_each_lost_tier_fells_a_member_and_takes_one_from_the_bonus(table, soldiers):
    table.hit(soldiers, 9, "lethal")
    sheet = table.sheet(soldiers)
    assert (sheet["members"], sheet["stamina"]["value"], sheet["attack_power"]) == (4, 3, 10)
    assert table.drawing(soldiers).members == [True] * 4 + [False] * 2


def test_resistance_counts_once_a_hit(table, soldiers):
    table.edit(soldiers, armor="light")
    table.hit(soldiers, 11)
    assert table.stamina(soldiers) == "4 3"


@pytest.mark.parametrize("loss", [0, 21])
def test_a_mob_has_no_tier_bonus_or_penalty(table, asha, soldiers, loss):
    if loss:
        table.hit(soldiers, loss)
    table.hit(asha, 2, attacker=soldiers)
    assert table.stamina(asha) == "might 2"


@pytest.mark.parametrize(("amount", "type_"), [(24, "bashing"), (24, "lethal"), (5, "epic")])
def test_with_none_standing_a_mob_is_defeated(table, soldiers, amount, type_):
    table.edit(soldiers, heroic=True)
    table.hit(soldiers, amount, type_)
    assert (table.status(soldiers), table.questions(soldiers)) == (["defeated"], [])
    table.send("long_break")
    assert table.sheet(soldiers)["members"] == 0


@pytest.mark.parametrize("type_", ["flush", "chaos"])
def test_losing_both_face_tiers_gives_one_f_to_all(table, asha, soldiers, type_):
    table.hit(soldiers, 7, type_, attacker=asha)
    table.answer(soldiers, "flee", sender=table.player_of(asha))
    assert (table.sheet(soldiers)["forced"], table.afflictions(soldiers)) == ("flee", [])


def test_a_mob_has_no_sacrifice_injuries_or_rivening(table, soldiers):
    table.edit(soldiers, heroic=True)
    table.hit(soldiers, 1, "lethal")
    assert table.questions(soldiers) == []
    with pytest.raises(AgainstRules):
        table.injure(soldiers, "blinded")
    with pytest.raises(AgainstRules):
        table.send("override", character=soldiers, rivening=2)


def test_healing_never_brings_a_member_back(table, soldiers):
    table.hit(soldiers, 9)
    table.heal(soldiers, 20)
    assert table.stamina(soldiers) == "4 4"
    with pytest.raises(AgainstRules, match="only an edit"):
        table.send("step_die", character=soldiers, track="stamina", by=1)


def test_the_gm_edits_the_count(table, soldiers):
    table.hit(soldiers, 24)
    table.edit(soldiers, members=3)
    assert (table.stamina(soldiers), table.status(soldiers)) == ("3 4", [])
    table.edit(soldiers, members=0)
    assert table.status(soldiers) == ["defeated"]


def test_a_mobs_die_is_placed_by_tiers_left(table, soldiers):
    table.send("set_die", character=soldiers, track="stamina", tiers_left=5, value=2)
    assert table.sheet(soldiers)["members"] == 5
    with pytest.raises(Invalid, match="tiers_left"):
        table.send("set_die", character=soldiers, track="stamina", tier="might", value=2)


@pytest.mark.parametrize("members", [0, 1, 7, 9])
def test_a_mob_has_two_to_six_members(table, members):
    with pytest.raises(Invalid, match="members"):
        table.add("Crowd", "mob", members=members)


@pytest.mark.parametrize(("kind", "field"), [("npc", "members"), ("mob", "tiers"), ("pc", "power")])
def test_a_kind_of_character_has_only_its_own_numbers(table, kind, field):
    with pytest.raises(Invalid, match=f"^sheet.{field}"):
        table.add("Odd", kind, **{field: 3})


def test_a_duplicate_is_whole_and_keeps_its_boons(table, asha, soldiers):
    table.give(soldiers, "Pikes")
    table.end(asha, "disarm", soldiers)
    table.hit(soldiers, 9)
    table.send("duplicate_character", character=soldiers)
    copy = list(table.table.characters)[-1]
    assert (table.stamina(copy), table.boons(copy)) == ("6 4", {"Pikes": "readied"})
