import pytest

from rules.core.refusals import AgainstRules


@pytest.fixture(autouse=True)
def hidden(table, asha, ogre):
    table.end(asha, "hide", ogre)


def test_the_target_cannot_act_against_the_hider(table, asha, bram, ogre):
    with pytest.raises(AgainstRules, match="Asha is hidden from Ogre"):
        table.send("ask_roll", targets=[asha], kind="save", opponent=ogre)
    table.end(ogre, "strive", bram)
    assert table.effects(asha) == ["hide"]


def test_an_action_by_the_targets_ally_reveals_the_hider(table, asha, bram, soldiers):
    table.end(bram, "force", asha)
    assert "hide" in table.effects(asha)
    table.roll(asha, soldiers, kind="save")
    assert "hide" not in table.effects(asha)


def test_hiding_is_for_one_pair(table, asha, soldiers):
    table.roll(asha, soldiers)
    assert (table.action_power, table.effects(asha)) == (4, ["hide"])


def test_the_action_that_reveals_gains_three_and_skips_armor_and_boons(table, asha, ogre):
    table.edit(ogre, armor="heavy", resistance={"bashing": 1})
    table.give(ogre, "Shield", 2, use="defensive")
    table.roll(asha, ogre, light=2)
    assert (table.action_power, table.effects(asha)) == (6, [])
    table.answer(asha, "strive")
    assert table.stamina(ogre) == "might 1"


def test_a_failed_strike_from_hiding_gives_the_foe_no_such_edge(table, asha, ogre):
    table.edit(asha, armor="heavy")
    table.lose(asha, ogre)
    table.answer(ogre, "strive")
    assert table.stamina(asha) == "might 4"


def test_an_npc_strikes_from_hiding_with_three_more_power(table, bram, ogre):
    table.end(ogre, "hide", bram)
    table.roll(bram, ogre, kind="save")
    assert table.number_to_beat == 9
