import pytest

from rules.core.refusals import AgainstRules, NotAllowed, NotFound, Waiting


def test_the_gm_can_reverse_a_death(table, asha):
    table.hit(asha, 3, "epic")
    table.send("override", character=asha, dead=False, stamina={"tier": "weakening", "value": 2})
    assert (table.status(asha), table.stamina(asha)) == ([], "weakening 2")


def test_the_gm_can_start_and_stop_rivening(table, asha):
    table.send("override", character=asha, rivening=5)
    assert table.sheet(asha)["rivening"] == 5
    table.send("override", character=asha, rivening=0)
    assert table.stamina(asha) == "might 4"


def test_the_dead_have_no_other_state(table, ogre):
    table.hit(ogre, 12, "lethal")
    with pytest.raises(AgainstRules, match="is dead"):
        table.send("override", character=ogre, shattered=True)


def test_an_override_waits_for_a_choice_unless_it_drops_it(table, asha):
    table.hit(asha, 12)
    table.hit(asha, 1, "flush")
    with pytest.raises(Waiting):
        table.send("override", character=asha, knocked_out=True)
    table.send("override", character=asha, drop_prompts=True)
    assert (table.questions(asha), table.sheet(asha)["queued_hits"]) == ([], 0)


def test_an_injury_given_by_hand_starts_nothing_and_can_be_removed(table, asha):
    table.injure(asha, "panicked")
    assert (table.afflictions(asha), table.status(asha)) == (["panicked"], [])
    table.send("remove_injury", character=asha, injury="panicked")
    with pytest.raises(NotFound):
        table.send("remove_injury", character=asha, injury="panicked")


def test_only_the_gm_overrides(table, asha):
    with pytest.raises(NotAllowed):
        table.send("override", table.player_of(asha), character=asha, dead=False)
