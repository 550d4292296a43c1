import pytest

from rules.core.refusals import AgainstRules, Invalid, NotAllowed, Stale
from tests.rules.tabletop import Tabletop


@pytest.mark.parametrize(("sheet", "hp"), [({}, 9), ({"hp_bonus": 11}, 20)])
def test_hp_are_nine_plus_the_bonus(table, sheet, hp):
    numbers = table.sheet(table.add(**sheet))
    assert (numbers["hp"], numbers["max_hp"], numbers["wound_points"]) == (hp, hp, 0)


@pytest.mark.parametrize("sheet", [{"hp_bonus": 12}, {"hp_bonus": -1}, {"base_hp": 30}])
def test_a_player_character_cannot_leave_the_short_scale(table, sheet):
    with pytest.raises(Invalid, match=next(iter(sheet))):
        table.add(**sheet)


def test_an_npc_may_have_any_number_of_hp(table):
    assert table.sheet(table.add("Dragon", "npc", base_hp=40))["hp"] == 40


@pytest.mark.parametrize(
    ("kind", "totals"), [("pc", (2, 3)), ("npc", (2, 3)), ("minor_npc", (5, 0))]
)
def test_only_a_minor_npc_keeps_one_total_of_damage(table, kind, totals):
    who = table.add(kind=kind)
    table.send("damage", targets=[who], amount=2, type="physical")
    table.send("damage", targets=[who], amount=3, type="mental")
    numbers = table.sheet(who)
    assert (numbers["hp"], numbers["physical_damage"], numbers["mental_damage"]) == (4, *totals)


def test_no_damage_kills_a_player_character(table):
    wren = table.add()
    table.send("damage", targets=[wren], amount=999, type="physical")
    assert (table.status(wren), table.questions(wren)) == (["out_of_fight"], [])


def test_only_the_gm_marks_a_death_and_can_take_it_back(table):
    wren = table.add()
    with pytest.raises(NotAllowed):
        table.send("mark_dead", table.player_of(wren), character=wren, dead=True)
    assert table.send("mark_dead", character=wren, dead=True).killed == (wren,)
    table.send("mark_dead", character=wren, dead=False)
    assert table.status(wren) == []


@pytest.mark.parametrize(("fate", "status"), [("gives_up", "out_of_fight"), ("killed", "dead")])
def test_the_attacker_chooses_what_zero_hp_means_for_an_npc(table, fate, status):
    wren, hob, thug = table.add(), table.add("Hob"), table.add("Thug", "npc", "condition")
    table.send("damage", targets=[thug], amount=9, type="mental", attacker=wren)
    with pytest.raises(NotAllowed):
        table.answer(thug, fate, sender=table.player_of(hob))
    table.answer(thug, fate, sender=table.player_of(wren))
    assert (table.sheet(thug)["fate"], table.status(thug)) == (fate, [status])


def test_clicking_the_bar_takes_back_the_chosen_damage_first(table):
    wren = table.add()
    table.send("set_hp", character=wren, hp=6, type="physical")
    table.send("set_hp", character=wren, hp=4, type="mental")
    table.send("set_hp", character=wren, hp=7, type="mental")
    assert (table.sheet(wren)["physical_damage"], table.sheet(wren)["mental_damage"]) == (2, 0)


def test_a_click_on_a_bar_that_has_moved_is_stale(table):
    wren = table.add()
    table.send("damage", targets=[wren], amount=1, type="mental")
    with pytest.raises(Stale):
        table.send("set_hp", character=wren, hp=5, **{"from": 9})


def test_hp_cannot_be_set_above_the_maximum(table):
    with pytest.raises(AgainstRules):
        table.send("set_hp", character=table.add(), hp=10)


def test_a_house_rule_lets_players_lower_hp_but_not_raise_them():
    table = Tabletop("wilder_world", player_edits="gm")
    wren = table.add()
    table.send("set_hp", table.player_of(wren), character=wren, hp=5)
    with pytest.raises(NotAllowed):
        table.send("set_hp", table.player_of(wren), character=wren, hp=6)
