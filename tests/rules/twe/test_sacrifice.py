import pytest

from tests.rules.twe.playing import ALL_ROLLS
from tests.rules.twe.test_falls import WOUNDS


def test_a_small_lethal_hit_lands_at_once_and_leaves_an_offer(table):
    asha = table.add(armor="heavy")
    table.hit(asha, 8, "lethal")
    assert table.stamina(asha) == "weakening 4"
    assert [(each.question, each.waits) for each in table[asha].prompts] == [("sacrifice", False)]


@pytest.mark.parametrize("dice", ALL_ROLLS)
def test_sacrifice_puts_the_die_back_and_rolls_a_wound_that_never_kills(table, asha, dice):
    table.hit(asha, 4, "lethal")
    table.answer(asha, "sacrifice", dice=[*dice, 5, 5])
    assert (table.stamina(asha), table.status(asha)) == ("might 4", [])
    assert table.wounds(asha) == [WOUNDS.get(sum(dice), "blinded")]


def test_declining_the_offer_keeps_the_damage(table, asha):
    table.hit(asha, 2, "lethal")
    table.answer(asha, "take_damage")
    assert (table.stamina(asha), table.questions(asha)) == ("might 2", [])


@pytest.mark.parametrize(("amount", "type_"), [(5, "lethal"), (2, "bashing")])
def test_only_lethal_damage_up_to_resolve_can_be_sacrificed(table, asha, amount, type_):
    table.hit(asha, amount, type_)
    assert table.questions(asha) == []


def test_wounded_character_cannot_sacrifice(table, asha):
    table.injure(asha, "blinded")
    table.hit(asha, 2, "lethal")
    assert table.questions(asha) == []


def test_the_knocked_out_cannot_sacrifice(table, asha):
    table.knock_out(asha)
    table.hit(asha, 2, "lethal")
    assert table.questions(asha) == ["critical_wound"]


def test_only_a_heroic_npc_can_sacrifice(table, ogre):
    captain = table.add("Captain", "npc", heroic=True)
    table.send("damage", targets=[ogre, captain], amount=2, type="lethal")
    assert (table.questions(ogre), table.questions(captain)) == ([], ["sacrifice"])


def test_a_hit_that_would_fell_waits_for_the_choice(table, asha):
    table.hit(asha, 9)
    table.hit(asha, 3, "lethal")
    assert (table.stamina(asha), table[asha].is_waiting) == ("fainting 3", True)
    table.answer(asha, "sacrifice", dice=[1, 1])
    assert (table.stamina(asha), table.wounds(asha)) == ("fainting 3", ["cut_down"])


def test_taking_a_held_hit_falls(table, asha):
    table.hit(asha, 9)
    table.hit(asha, 3, "lethal")
    table.answer(asha, "take_damage")
    assert (table.stamina(asha), table.questions(asha)) == ("fainting 1", ["critical_wound"])


@pytest.mark.parametrize(
    "change",
    [
        lambda table, who: table.hit(who, 1),
        lambda table, who: table.heal(who, 1),
        lambda table, who: table.injure(who, "blinded"),
        lambda table, who: table.hit(who, 12, "flush"),
        lambda table, who: table.send("override", character=who, dead=True),
        lambda table, who: table.send("end_scene"),
    ],
)
def test_the_offer_lapses_with_new_stamina_a_wound_a_wait_death_or_the_scene(table, asha, change):
    table.hit(asha, 2, "lethal")
    change(table, asha)
    assert "sacrifice" not in table.questions(asha)


def test_the_offer_outlasts_a_change_of_poise(table, asha):
    table.hit(asha, 2, "lethal")
    table.hit(asha, 2, "flush")
    assert table.questions(asha) == ["sacrifice"]


def test_a_second_offer_replaces_the_first(table, asha):
    table.hit(asha, 1, "lethal")
    table.hit(asha, 2, "lethal")
    table.answer(asha, "sacrifice", dice=[1, 1])
    assert (table.stamina(asha), table.questions(asha)) == ("might 3", [])
