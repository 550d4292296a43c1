import pytest

from rules.core.refusals import AgainstRules, NotAllowed


def fight(table, who, *blows):
    for amount, type_ in blows:
        table.send("damage", targets=[who], amount=amount, type=type_)
    table.send("end_scene")


def wounds(table, who):
    return table.sheet(who)["wound_points"]


@pytest.mark.parametrize(("physical", "points"), [(1, 0), (4, 0), (5, 1), (8, 2)])
def test_each_three_physical_beyond_toughness_is_a_wound(table, physical, points):
    wren = table.add(toughness=2)
    fight(table, wren, (physical, "physical"))
    assert (wounds(table, wren), table.sheet(wren)["hp"]) == (points, 9 - points)


@pytest.mark.parametrize(
    ("first", "last", "points"), [("mental", "physical", 1), ("physical", "mental", 2)]
)
def test_only_a_physical_last_blow_adds_a_wound(table, first, last, points):
    wren = table.add(hp_bonus=3, toughness=2)
    fight(table, wren, (10, first), (2, last))
    assert (wounds(table, wren), table.status(wren)) == (points, [])


def test_only_hp_really_lost_count_toward_wounds(table):
    wren = table.add(toughness=2)
    fight(table, wren, (8, "mental"), (50, "physical"), (50, "physical"))
    assert wounds(table, wren) == 1


def test_a_minor_npc_takes_no_wounds(table):
    rat = table.add("Rat", "minor_npc")
    table.send("hazard", targets=[rat], amount=2)
    assert table.sheet(rat)["hp"] == 7
    fight(table, rat, (7, "physical"))
    assert (wounds(table, rat), table.sheet(rat)["hp"]) == (0, 9)


def test_wounds_that_leave_no_hp_are_too_much_to_fight_with(table):
    wren = table.add()
    table.send("hazard", targets=[wren], amount=20)
    table.send("end_scene")
    assert (wounds(table, wren), table.status(wren)) == (9, ["out_of_fight", "too_hurt"])


def test_a_healer_of_one_point_turns_four_wounds_into_three_for_good(table):
    wren, ivy = table.add(hp_bonus=6, toughness=0), table.add("Ivy", treats_points=1)
    fight(table, wren, (12, "physical"))
    table.send("treat", healer=ivy, patient=wren)
    with pytest.raises(AgainstRules, match="no more points"):
        table.send("treat", healer=ivy, patient=wren)
    table.send("end_scene")
    with pytest.raises(AgainstRules, match="no fresh wounds"):
        table.send("treat", healer=ivy, patient=wren)
    assert wounds(table, wren) == 3


def test_hazards_before_and_after_a_fight_are_treated_with_it(table):
    wren, ivy = table.add(), table.add("Ivy", treats_points=9)
    table.send("hazard", targets=[wren], amount=1)
    fight(table, wren, (5, "physical"))
    table.send("hazard", targets=[wren], amount=2)
    table.send("treat", healer=ivy, patient=wren)
    assert (wounds(table, wren), table.sheet(ivy)["can_treat"]["points"]) == (0, 5)


def test_a_healer_of_people_treats_so_many_for_one_point_each(table):
    ivy, party = table.add("Ivy", treats_people=2), [table.add(name) for name in "ABC"]
    table.send("hazard", targets=party, amount=3)
    table.send("treat", healer=ivy, patient=party[0], allowance="people")
    with pytest.raises(AgainstRules, match="has had that treatment"):
        table.send("treat", healer=ivy, patient=party[0], allowance="people")
    table.send("treat", healer=ivy, patient=party[1], allowance="people", amount=3)
    with pytest.raises(AgainstRules, match="no more people"):
        table.send("treat", healer=ivy, patient=party[2], allowance="people")
    assert [wounds(table, who) for who in party] == [2, 2, 3]


def test_a_player_treats_another_once_their_player_accepts(table):
    wren, ivy = table.add(), table.add("Ivy", treats_points=2)
    table.send("hazard", targets=[wren], amount=3)
    table.send("treat", table.player_of(ivy), healer=ivy, patient=wren)
    with pytest.raises(NotAllowed):
        table.answer(ivy, "accept", sender=table.player_of(ivy))
    table.answer(ivy, "accept", sender=table.player_of(wren))
    assert wounds(table, wren) == 1


def test_a_miracle_heals_old_wounds_and_a_long_break_heals_all(table):
    wren = table.add()
    table.send("hazard", targets=[wren], amount=5)
    table.send("end_scene")
    table.send("miracle", targets=[wren], amount=2)
    assert wounds(table, wren) == 3
    table.send("damage", targets=[wren], amount=6, type="physical")
    table.send("long_break")
    assert (wounds(table, wren), table.sheet(wren)["hp"]) == (0, 9)


def test_the_log_shows_how_wounds_were_reckoned(table):
    fight(table, table.add(), (9, "physical"))
    assert table.log() == (
        "Scene 1 ends. Asha took 9 physical against Toughness 2 and was felled by force: "
        "3 wounds, maximum now 6 HP, is back at 6 HP."
    )


def test_a_miracle_in_a_fight_erases_no_fall(table):
    wren = table.add(toughness=20)
    table.send("hazard", targets=[wren], amount=2)
    table.send("damage", targets=[wren], amount=7, type="physical")
    table.send("miracle", targets=[wren])
    fight(table, wren, (2, "mental"))
    assert wounds(table, wren) == 1


def test_a_blow_that_is_taken_back_leaves_no_wound_for_falling(table):
    wren = table.add(toughness=20)
    for hp in (0, 1):
        table.send("set_hp", character=wren, hp=hp)
    fight(table, wren)
    assert wounds(table, wren) == 0


def test_lowering_hp_and_raising_them_again_heals_no_wound(table):
    wren = table.add(hp_bonus=5)
    table.send("hazard", targets=[wren], amount=12)
    for bonus, hp in ((0, 0), (5, 2)):
        table.send("edit_character", character=wren, sheet={"hp_bonus": bonus})
        assert (wounds(table, wren), table.sheet(wren)["hp"]) == (12, hp)
