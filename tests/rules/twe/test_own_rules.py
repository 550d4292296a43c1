"""Tags in TWE's rolls and calls, and its two tables as a group has edited them."""

import pytest

from rules.core.refusals import Invalid
from tests.rules.tabletop import Onlooker

WOUNDS = "2-3 Death\n4-8 Lost an ear: cannot tell where a sound is [Deaf -1]\n9-12 Blinded"


def asking(table, who, is_gm=True):
    prompt = table[who].prompts[0]
    return table.game.question(prompt).asking(table.table, table[who], Onlooker(table.table, is_gm))


def tags(table, who):
    return [each.name for each in table[who].extras]


def test_tags_count_on_both_sides_of_a_roll_and_in_its_odds(table, asha, ogre):
    table.send("add_tag", targets=[asha], name="Poisoned", modifier=-2)
    table.send("add_tag", targets=[ogre], name="Slowed", modifier=-3)
    table.send("roll", character=asha, attribute="strength", opponent=ogre, dice=[4, 4])

    assert "adding strength +0, masque +1, Poisoned -2, with a chance of 75%" in table.log(False)
    assert "succeeds by 0 against 3 (power 6, Slowed -3)" in table.log(False)


def test_a_secret_tag_decides_a_roll_and_players_get_only_the_verdict(table, asha, ogre):
    table.send("ask_roll", targets=[asha], attribute="strength", opponent=ogre)
    before = asking(table, asha, is_gm=False)
    table.send("add_tag", targets=[ogre], name="Possessed", modifier=2, shown="gm")
    table.send("add_tag", targets=[asha], name="Cursed", modifier=-1, shown="gm")
    assert asking(table, asha, is_gm=False) == before != asking(table, asha)

    table.answer(asha, "strength", dice=[6, 6])

    assert "fails by 2 against 9 (power 6, Possessed +2, their Cursed -1 as +1)" in table.log()
    assert "has AP 7 (Light 6, Truth 6): fails." in table.log(False)
    assert "Possessed" not in table.log(False)


def test_a_tag_lasts_through_its_bearers_last_call(table, asha, bram):
    table.send("add_tag", targets=[asha], name="Dazed", turns=2)
    held = []
    for who in (asha, bram, asha, bram):
        table.send("pass_call", character=who)
        table.send("act", character=who)
        held.append(tags(table, asha))
    assert held == [["Dazed"], ["Dazed"], ["Dazed"], []]


def test_with_no_call_running_a_tag_counts_in_the_action_that_ends_it(table, asha):
    table.send("add_tag", targets=[asha], name="Inspired", modifier=2, turns=1)
    table.send("roll", character=asha, attribute="wisdom", target_number=6, dice=[3, 3])
    assert "succeeds by 0" in table.log()
    assert tags(table, asha) == []


def test_a_fall_follows_the_edited_table_and_its_injury_keeps_its_name(table, asha):
    table.send("edit_table", table="wounds", rows=WOUNDS)
    table.hit(asha, 99, "lethal")
    prompt = asking(table, asha)
    assert prompt.notes == ("Death 8% (3/36), Lost an ear 64% (23/36), Blinded 28% (10/36)",)
    assert prompt.options["roll"].hint == "Rivening follows. A 2-3 kills."

    table.answer(asha, "roll", dice=[3, 4])
    assert "suffers “Lost an ear”, is tagged Deaf -1 until a rest, begins rivening" in table.log()
    table.send("remove_table", table="wounds")

    term = table.game.injury(table[asha].wounds[0])
    assert (term.name, term.meaning) == ("Lost an ear", "cannot tell where a sound is")
    table.send("long_break")
    assert "recovers from “Lost an ear”" in table.log()
    assert (table[asha].wounds, tags(table, asha)) == ((), [])


def test_the_edited_rows_kill_and_a_sacrifice_rerolls_them(table, asha, bram):
    table.send("edit_table", table="Critical wounds", rows=WOUNDS)
    table.hit(bram, 99, "lethal")
    table.answer(bram, "roll", dice=[1, 2])
    assert table.status(bram) == ["dead"]

    table.hit(asha, 2, "lethal")
    assert asking(table, asha).notes == ("Sacrifice: Lost an ear 70% (23/33), Blinded 30% (10/33)",)
    table.answer(asha, "sacrifice", dice=[1, 1, 6, 6])
    assert table.wounds(asha) == ["blinded"]


def test_the_gm_gives_an_own_affliction_by_name(table, asha):
    table.send("edit_table", table="afflictions", rows="2-12 Haunted")
    table.injure(asha, "Haunted")
    assert [table.game.injury(each).name for each in table[asha].afflictions] == ["Haunted"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"rows": "2-12 Death"}, "some row must not kill"),
        ({"rows": "1-6 Hurt", "expression": "d6"}, "with 2d6"),
        ({"rows": "2-12 Panicked"}, "“Panicked” belongs to the game's other table"),
        ({"rows": "2-12 " + "long " * 20}, "needs a name of up to 80 characters"),
        ({"rows": "2-11 Hurt"}, "2d6 can also give 12"),
    ],
)
def test_a_table_that_the_rules_could_not_follow_is_refused(table, fields, message):
    with pytest.raises(Invalid, match=message):
        table.send("edit_table", table="wounds", **fields)
