import pytest

from rules.core.refusals import Invalid, NotAllowed, Stale
from tests.rules.tabletop import Tabletop


def wounded(table, count, **sheet):
    who = table.add(**sheet)
    table.send("damage", targets=[who], amount=count, type="bashing")
    return who


@pytest.mark.parametrize(
    ("size", "count", "level", "penalty"),
    [
        ("normal", 1, "bruised", 0),
        ("normal", 2, "hurt", -1),
        ("normal", 3, "injured", -1),
        ("normal", 4, "wounded", -2),
        ("normal", 5, "mauled", -2),
        ("normal", 6, "crippled", -5),
        ("normal", 7, "incapacitated", None),
        ("huge", 3, "bruised", 0),
        ("huge", 4, "hurt", -1),
        ("small", 1, "injured", -1),
    ],
)
def test_the_last_marked_box_gives_the_level_and_penalty(table, size, count, level, penalty):
    sheet = table.sheet(wounded(table, count, size=size))
    assert (sheet["level"], sheet["dice_penalty"]) == (level, penalty)


@pytest.mark.parametrize(
    ("uninjured_box", "size", "count", "first_penalty"),
    [
        (False, "small", 5, 1),
        (False, "normal", 7, 2),
        (False, "huge", 9, 4),
        (True, "small", 6, 1),
        (True, "normal", 8, 3),
        (True, "huge", 10, 5),
    ],
)
def test_size_and_the_house_rule_decide_the_boxes(uninjured_box, size, count, first_penalty):
    table = Tabletop("straalara", uninjured_box=uninjured_box)
    who, penalties = table.add(size=size), []
    assert table.sheet(who)["level"] == "uninjured"
    while table.status(who) != ["incapacitated"]:
        table.send("damage", targets=[who], amount=1, type="lethal")
        penalties.append(table.sheet(who)["dice_penalty"])
    assert (len(penalties), penalties.index(-1) + 1) == (count, first_penalty)


def test_graver_wounds_push_lighter_ones_down(table):
    who = wounded(table, 2)
    table.send("damage", targets=[who], amount=1, type="lethal")
    table.send("damage", targets=[who], amount=1, type="aggravated")
    assert table.log() == "Asha takes 1 aggravated: Wounded [* X / /], -2 to dice pools."


def test_damage_past_the_last_box_is_flagged_and_kills_nobody(table):
    who = wounded(table, 6)
    table.send("damage", targets=[who], amount=3, type="lethal")
    sheet = table.sheet(who)
    assert (sheet["track"], sheet["overflow"]) == ("X X X / / / /", 2)
    assert table.status(who) == ["incapacitated"]
    table.send("override", character=who, torpor=True, settle_overflow=True)
    assert (table.sheet(who)["overflow"], table.status(who)) == (0, ["incapacitated", "torpor"])


def test_a_change_of_size_loses_no_wounds(table):
    who = wounded(table, 6)
    table.send("edit_character", character=who, sheet={"size": "small"})
    assert (table.sheet(who)["overflow"], table.status(who)) == (1, ["incapacitated"])
    table.send("edit_character", character=who, sheet={"size": "normal"})
    assert table.sheet(who)["level"] == "crippled"


@pytest.mark.parametrize(("count", "limits"), [(2, 0), (3, 1), (4, 2), (5, 3), (6, 4)])
def test_movement_limits_carry_down(table, count, limits):
    assert len(table.sheet(wounded(table, count))["movement"]) == limits


@pytest.mark.parametrize(("type_", "track"), [(None, "X"), ("lethal", "/ /")])
def test_healing_clears_the_lightest_wounds_or_those_of_one_type(table, type_, track):
    who = wounded(table, 2)
    table.send("damage", targets=[who], amount=2, type="lethal")
    table.send("heal", targets=[who], amount=3, type=type_)
    assert table.sheet(who)["track"] == track


def test_a_long_break_heals_nothing(table):
    who = wounded(table, 2)
    table.send("long_break")
    assert table.sheet(who)["level"] == "hurt"


@pytest.mark.parametrize(
    ("box", "mark", "track"), [(4, "lethal", "X X / /"), (2, "aggravated", "* /"), (1, "none", "/")]
)
def test_clicking_a_box_marks_changes_or_clears_it(table, box, mark, track):
    who = wounded(table, 2)
    table.send("set_box", character=who, box=box, mark=mark, **{"from": "/ /"})
    assert table.sheet(who)["track"] == track


def test_a_click_on_a_track_that_has_changed_or_past_its_end_is_refused(table):
    who = wounded(table, 1)
    with pytest.raises(Stale):
        table.send("set_box", character=who, box=1, mark="lethal", **{"from": ""})
    with pytest.raises(Invalid, match="box"):
        table.send("set_box", character=who, box=8, mark="lethal")


def test_a_house_rule_lets_players_worsen_a_box_but_not_ease_it():
    table = Tabletop("straalara", player_edits="gm")
    who = wounded(table, 1)
    table.send("set_box", table.player_of(who), character=who, box=1, mark="lethal")
    for mark in ("bashing", "none"):
        with pytest.raises(NotAllowed):
            table.send("set_box", table.player_of(who), character=who, box=1, mark=mark)


@pytest.mark.parametrize(
    ("box", "mark", "points"), [(6, "bashing", [4]), (1, "lethal", []), (2, "none", [])]
)
def test_each_box_newly_marked_by_hand_is_damage_taken(table, box, mark, points):
    outcome = table.send("set_box", character=wounded(table, 2), box=box, mark=mark)
    assert [fact.values["points"] for fact in outcome.facts if fact.key == "damaged"] == points


def test_shrinking_onto_the_last_box_is_a_fall(table):
    table.send("edit_character", character=wounded(table, 5), sheet={"size": "small"})
    assert "falls: Incapacitated" in table.log()
