from typing import get_args

import pytest

from rules.core.refusals import AgainstRules, Invalid, Stale
from rules.impairments.hindrance import hindrance
from rules.impairments.sheet import Condition
from tests.rules.tabletop import Tabletop


def having(table, **ranks):
    who = table.add()
    for condition, rank in ranks.items():
        table.send("set_condition", character=who, condition=condition, rank=rank)
    return who


def on(table, who, aspect, roll, *needs):
    return hindrance(table[who], table.table.house_rules, aspect, roll, needs)


@pytest.mark.parametrize(
    ("aspect", "roll", "total"),
    [("strength", "action", 4), ("memory", "action", 3), ("endurance", "check", 3)],
)
def test_hindrances_add(table, aspect, roll, total):
    who = having(table, staggered=1, stunned=2, confused=1)
    assert table.sheet(who)["hindrance"][aspect][roll] == total


# What rank 2 adds to a Finesse Action, an Insight Action, a Finesse Test and an Insight Test.
PLAIN_ROLLS = {
    (2, 0, 2, 0): ["staggered", "restrained", "poisoned", "diseased", "freezing", "petrifying"],
    (2, 2, 2, 2): ["stunned"],
    (2, 2, 0, 0): ["troubled", "distracted", "confused"],
    (0, 0, 0, 0): [
        *("blinded", "deafened", "silenced", "frightened", "charmed", "burning", "suffocating")
    ],
}


@pytest.mark.parametrize("condition", get_args(Condition))
def test_each_of_the_seventeen_conditions_hinders_its_own_rolls(table, condition):
    who = having(table, **{condition: 2})
    rolls = [(aspect, roll) for roll in ("action", "test") for aspect in ("finesse", "insight")]
    assert condition in PLAIN_ROLLS[tuple(on(table, who, *each).total for each in rolls)]
    assert sum(map(len, PLAIN_ROLLS.values())) == len(get_args(Condition)) == 17


@pytest.mark.parametrize(
    ("need", "part"),
    [
        ("sight", "Blinded"),
        ("hearing", "Deafened"),
        ("speech", "Silenced"),
        ("against_fear", "Frightened"),
        ("against_charm", "Charmed"),
    ],
)
def test_some_conditions_hinder_only_actions_with_their_need(table, need, part):
    who = having(table, blinded=1, deafened=1, silenced=1, frightened=1, charmed=1)
    assert on(table, who, "senses", "action", need).parts == ((part, 1),)
    assert on(table, who, "senses", "check", need).total == 0


@pytest.mark.parametrize(
    ("rule", "totals"), [("physical", [3, 0, 0]), ("all", [0, 3, 3]), ("hearing", [0, 0, 3])]
)
def test_a_house_rule_says_what_sickness_hinders(rule, totals):
    table = Tabletop("impairments", sickness_hinders=rule)
    who = having(table, poisoned=1, diseased=2)
    rolls = [("strength", "check"), ("memory", "action"), ("memory", "action", "hearing")]
    assert [on(table, who, *each).total for each in rolls] == totals


@pytest.mark.parametrize(
    ("condition", "needs"),
    [
        ("staggered", ["two_hands"]),
        ("restrained", ["moving"]),
        ("frightened", ["moving", "against_fear"]),
    ],
)
def test_bans_apply_from_rank_one(table, condition, needs):
    who = having(table, **{condition: 1})
    assert on(table, who, "strength", "action", *needs).bans
    assert not on(table, who, "strength", "action", *needs[:-1]).bans


def test_the_unconscious_take_no_actions(table):
    assert on(table, having(table, unconscious=1), "memory", "action").bans


def test_an_attempt_logs_the_total_with_its_parts_and_bans(table):
    who = having(table, staggered=1, blinded=2)
    table.send("attempt", character=who, aspect="finesse", needs=["sight", "two_hands"])
    assert table.log() == (
        "Asha has hindrance 3 on this Finesse Action (Staggered 1 + Blinded 2), "
        "but cannot: no Actions that need two hands while Staggered."
    )


def test_without_a_maximum_rank_nothing_knocks_out(table):
    who = having(table, stunned=50, staggered=50)
    assert (table.status(who), table.sheet(who)["prone"]) == ([], False)


@pytest.mark.parametrize(("rank", "full"), [(2, False), (3, True)])
def test_at_the_maximum_rank_stunned_knocks_out_and_staggered_is_prone(rank, full):
    table = Tabletop("impairments", max_rank=3)
    who = having(table, stunned=rank, staggered=rank)
    assert ("unconscious" in table.status(who), table.sheet(who)["prone"]) == (full, full)


def test_no_rank_passes_the_maximum():
    table = Tabletop("impairments", max_rank=3)
    who = having(table, burning=3)
    with pytest.raises(Invalid, match="rank"):
        table.send("set_condition", character=who, condition="blinded", rank=4)
    with pytest.raises(AgainstRules):
        table.send("step_condition", character=who, condition="burning", way="up")
    table.send("world_turn")
    assert table.sheet(who)["conditions"] == {"burning": 3}


def test_a_source_is_kept_as_long_as_its_condition(table):
    who = table.add()
    table.send("set_condition", character=who, condition="frightened", rank=2, source="the drake")
    table.send("step_condition", character=who, condition="frightened", way="down")
    assert table.sheet(who)["sources"] == {"frightened": "the drake"}
    table.send("step_condition", character=who, condition="frightened", way="down")
    assert (table.sheet(who)["sources"], table.sheet(who)["conditions"]) == ({}, {})


def test_setting_a_rank_that_has_moved_is_stale(table):
    who = having(table, stunned=2)
    with pytest.raises(Stale):
        table.send("set_condition", character=who, condition="stunned", rank=0, **{"from": 1})


def test_a_sleeper_is_unconscious_until_roused(table):
    who = having(table, asleep=1)
    table.send("damage", targets=[who], amount=1)
    assert table.status(who) == ["unconscious"]
    table.send("set_condition", character=who, condition="asleep", rank=0)
    assert table.status(who) == []
