import pytest

from rules.core.refusals import AgainstRules, NotAllowed


def lost(table, who):
    return table.sheet(who)["max_hp"] - table.sheet(who)["hp"]


@pytest.mark.parametrize(
    ("guard_total", "damage", "ending"),
    [(None, 3, "left."), (3, 3, "left."), (6, 1, "left."), (7, 0, "a miss."), (8, 0, "a miss.")],
)
def test_an_attack_of_seven_against_defense_four(table, guard_total, damage, ending):
    hob, wren = table.add("Hob", prowess=3), table.add(defense=3, armor=1, reflexes=2)
    if guard_total:
        table.send("set_guard", character=wren, guard="dodge")
    table.send("attack", attacker=hob, targets=[wren], dice=[4, (guard_total or 3) - 2])
    assert lost(table, wren) == damage
    assert table.log().endswith(ending)


def test_tying_the_static_defense_is_contact_for_nothing(table):
    hob, wren = table.add("Hob"), table.add(armor=2)
    table.send("attack", attacker=hob, targets=[wren], dice=[2])
    assert lost(table, wren) == 0
    assert "contact" in table.log()


def test_tying_both_the_defense_and_the_guard_is_a_miss(table):
    hob, wren = table.add("Hob"), table.add(armor=2)
    table.send("set_guard", character=wren, guard="block")
    table.send("attack", attacker=hob, targets=[wren], dice=[2, 2])
    assert table.log().endswith("a miss.")


@pytest.mark.parametrize(
    ("guard", "damage"), [("block", 7), ("parry", 6), ("dodge", 5), ("esoteric", 4)]
)
def test_each_guard_adds_its_own_bonus_or_stat(table, guard, damage):
    hob = table.add("Hob", prowess=3, attack_bonus=1)
    wren = table.add(block_bonus=1, parry_bonus=2, dodge_bonus=3, esoteric_stat=6)
    table.send("set_guard", character=wren, guard=guard)
    table.send("attack", attacker=hob, targets=[wren], bonus=1, dice=[6, 1])
    assert lost(table, wren) == damage


def test_a_mental_attack_uses_the_mental_stats_and_ignores_armor(table):
    ivy, hob = table.add(prowess=0, mental_attack=4), table.add(armor=5, mental_defense=3)
    table.send("attack", attacker=ivy, targets=[hob], type="mental", dice=[2])
    assert table.sheet(hob)["mental_damage"] == 3


@pytest.mark.parametrize(("armor", "total"), [(0, 21), (1, 15), (2, 10)])
def test_average_fighters_deal_the_die_less_armor_over_all_six_faces(table, armor, total):
    hob, giant = table.add(), table.add("Giant", "npc", base_hp=50, armor=armor)
    for face in range(1, 7):
        table.send("attack", attacker=hob, targets=[giant], dice=[face])
    assert lost(table, giant) == total


def test_somebody_out_of_the_fight_can_neither_attack_nor_guard(table):
    hob, wren = table.add("Hob"), table.add()
    table.send("set_guard", character=wren, guard="parry")
    table.send("damage", targets=[wren], amount=9, type="mental")
    assert table.sheet(wren)["guard"] is None
    with pytest.raises(AgainstRules):
        table.send("attack", attacker=wren, targets=[hob], dice=[6])
    with pytest.raises(AgainstRules):
        table.send("set_guard", character=wren, guard="parry")


def test_a_players_attack_on_another_waits_for_the_gm_to_land_it(table):
    wren, thug = table.add(), table.add("Thug", "npc", "condition")
    table.send("attack", table.player_of(wren), attacker=wren, targets=[thug], dice=[5])
    assert lost(table, thug) == 0
    with pytest.raises(NotAllowed):
        table.answer(wren, "land", sender=table.player_of(wren))
    table.answer(wren, "land")
    assert lost(table, thug) == 5
    assert table.log(is_gm=False) == "Thug is attacked by Asha: a hit."


def test_players_read_a_hidden_attack_from_its_total_on(table):
    wren, shade = table.add(), table.add("Shade", "npc", prowess=4)
    table.send("attack", attacker=shade, targets=[wren], dice=[1])
    assert table.log(is_gm=False) == (
        "Asha faces 5 from someone with defense 2: takes 3 physical: 6 of 9 HP left."
    )


def test_an_attack_on_somebody_who_has_left_can_only_be_called_off(table):
    wren, thug = table.add(), table.add("Thug", "npc", "condition")
    table.send("attack", table.player_of(wren), attacker=wren, targets=[thug], dice=[5])
    table.send("set_presence", targets=[thug], presence="benched")
    with pytest.raises(AgainstRules, match="not in the scene"):
        table.answer(wren, "land")
    table.answer(wren, "call_off")
    assert (lost(table, thug), table.questions(wren)) == (0, [])
