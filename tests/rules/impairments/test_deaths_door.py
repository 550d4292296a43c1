import pytest

from rules.core.refusals import NotAllowed, Stale, Waiting


def bars(table, who):
    return table.sheet(who)["health"], table.sheet(who)["vigor"]


def at_the_door(table, vigor=0):
    who = table.add(max_health=2, max_vigor=5)
    table.send("start_engagement")
    table.send("damage", targets=[who], amount=7 - vigor)
    table.answer(who, "trouble")
    return who


@pytest.mark.parametrize("kind", ["pc", "npc"])
def test_damage_empties_health_then_carries_into_vigor(table, kind):
    who = table.add(kind=kind, max_health=2, max_vigor=5)
    table.send("damage", targets=[who], amount=4)
    assert bars(table, who) == (0, 3)
    assert (table.status(who), table.questions(who)) == (["deaths_door"], ["trauma"])


def test_healed_health_takes_damage_first_again(table):
    who = at_the_door(table, vigor=4)
    table.send("heal", targets=[who], amount=9)
    assert (bars(table, who), table.status(who)) == ((2, 4), [])
    table.send("damage", targets=[who], amount=3)
    assert bars(table, who) == (0, 3)


def test_an_open_trauma_or_check_holds_up_only_the_worlds_turn(table):
    who = table.add(max_health=1)
    table.send("start_engagement")
    table.send("damage", targets=[who], amount=1)
    for answer in ("scar", "pass"):
        table.send("damage", targets=[who], amount=1)
        with pytest.raises(Waiting):
            table.send("world_turn")
        table.answer(who, answer)
        table.send("world_turn")
    assert (bars(table, who), table.questions(who)) == ((0, 8), ["deaths_door"])


def test_a_failed_check_kills_at_the_next_worlds_turn_at_the_earliest(table):
    who = at_the_door(table)
    table.send("world_turn")
    table.answer(who, "fail")
    assert (table.status(who), table.sheet(who)["collapsing"]) == (["deaths_door"], True)
    assert table.send("world_turn").killed == (who,)


def test_the_collapsing_fall_when_their_own_turn_ends(table):
    who, other = at_the_door(table), table.add("Other")
    table.send("world_turn")
    table.answer(who, "fail")
    table.send("end_turn", character=other)
    assert table.status(who) == ["deaths_door"]
    table.send("end_turn", character=who)
    assert table.status(who) == ["deaths_door", "unconscious"]


@pytest.mark.parametrize("health", [0, 1])
@pytest.mark.parametrize("vigor", [0, 1])
@pytest.mark.parametrize("unconscious", [0, 1])
@pytest.mark.parametrize("engaged", [False, True])
def test_death_needs_all_three_things_in_an_engagement(table, health, vigor, unconscious, engaged):
    who = table.add(kind="creature")
    table.send("set_bar", character=who, bar="health", value=health)
    table.send("set_bar", character=who, bar="vigor", value=vigor)
    table.send("set_condition", character=who, condition="unconscious", rank=unconscious)
    if engaged:
        table.send("start_engagement")
    table.send("world_turn")
    assert ("dead" in table.status(who)) == ((health, vigor, unconscious, engaged) == (0, 0, 1, 1))
    assert bool(table.questions(who)) == ((health, unconscious, engaged) == (0, 0, True))


def test_ending_the_scene_ends_the_engagement_and_its_check(table):
    who = at_the_door(table)
    table.send("world_turn")
    table.send("end_scene")
    table.send("world_turn")
    assert (table.table.shared, table.questions(who)) == ({}, [])


def test_healing_closes_an_open_check_but_wakes_nobody(table):
    who = at_the_door(table)
    table.send("world_turn")
    table.send("heal", targets=[who], amount=1)
    assert table.questions(who) == []
    table.send("set_condition", character=who, condition="unconscious", rank=1)
    table.send("heal", targets=[who], amount=1)
    assert table.status(who) == ["unconscious"]


def test_a_house_rule_keeps_the_result_of_a_check_for_the_gm(table):
    who = at_the_door(table)
    table.send("set_house_rules", house_rules={"player_dice": "server"})
    table.send("world_turn")
    with pytest.raises(NotAllowed):
        table.answer(who, "pass", sender=table.player_of(who))


def test_a_click_on_a_bar_that_has_moved_is_stale(table):
    with pytest.raises(Stale):
        table.send("set_bar", character=table.add(), bar="vigor", value=3, **{"from": 9})


def test_a_new_maximum_keeps_a_full_bar_full_and_trims_another(table):
    who = table.add()
    table.send("damage", targets=[who], amount=1)
    table.send("edit_character", character=who, sheet={"max_health": 6, "max_vigor": 12})
    assert bars(table, who) == (6, 12)


@pytest.mark.parametrize(
    ("bar", "status"), [("health", []), ("vigor", ["deaths_door", "unconscious"])]
)
def test_healing_above_zero_health_ends_a_collapse(table, bar, status):
    who = at_the_door(table)
    table.send("world_turn")
    table.answer(who, "fail")
    table.send("heal", targets=[who], amount=50, bar=bar)
    assert ("no longer collapsing" in table.log()) == (bar == "health")
    table.send("end_turn", character=who)
    assert table.status(who) == status


@pytest.mark.parametrize("action", ["end_scene", "end_engagement", "set_presence"])
def test_the_log_says_when_a_check_is_dropped(table, action):
    who = at_the_door(table)
    table.send("world_turn")
    leaving = {"targets": [who], "presence": "benched"} if action == "set_presence" else {}
    table.send(action, **leaving)
    assert "no longer has to make the Death's Door Check" in table.log()
