"""Who is asked for the result of a Check or a Test."""

import pytest

from tests.rules.tabletop import Tabletop


def call_for_every_roll(table):
    who = table.add()
    table.send("start_engagement")
    table.send("damage", targets=[who], amount=10)
    table.answer(who, "trouble")
    table.send("afflict", targets=[who], name="Venom")
    table.send("world_turn")
    table.send("invoke_trouble", character=who, injury="trouble")
    assert table.questions(who) == ["deaths_door", "malady_test", "trouble_check"]
    return who


def answerers(table, who):
    return {prompt.answerer for prompt in table[who].prompts}


@pytest.mark.parametrize("player_dice", ["any", "server"])
def test_a_roll_is_put_to_the_gm_where_players_enter_no_results(player_dice):
    table = Tabletop("impairments", player_dice=player_dice)
    who = call_for_every_roll(table)
    assert answerers(table, who) == {None if player_dice == "server" else who}


def test_open_rolls_follow_a_change_of_the_house_rule(table):
    who = call_for_every_roll(table)
    table.send("set_house_rules", house_rules={"player_dice": "server"})
    assert answerers(table, who) == {None}
    table.send("set_house_rules", house_rules={"player_dice": "any"})
    assert answerers(table, who) == {who}


def test_a_trauma_is_still_the_players_choice(table):
    who = table.add()
    table.send("damage", targets=[who], amount=10)
    table.send("set_house_rules", house_rules={"player_dice": "server"})
    assert answerers(table, who) == {who}
