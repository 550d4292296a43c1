import pytest

from rules.core.refusals import AgainstRules


@pytest.mark.parametrize(("amount", "die"), [(5, "weakening 4"), (50, "might 4")])
def test_healing_climbs_tiers_up_to_resolve(table, asha, amount, die):
    table.hit(asha, 9)
    table.heal(asha, amount)
    assert table.stamina(asha) == die


def test_healing_does_not_wake_the_knocked_out(table, asha):
    table.knock_out(asha)
    table.heal(asha, 4)
    assert (table.stamina(asha), table.status(asha)) == ("weakening 1", ["knocked_out"])


def test_healing_does_nothing_for_the_dead_the_rivening_or_shattered_poise(table, asha, bram, ogre):
    table.hit(ogre, 12, "lethal")
    table.begin_rivening(asha)
    table.shatter(bram)
    before = table.table.characters
    table.send("heal", targets=[ogre, asha], track="stamina", amount=5)
    table.heal(bram, 5, "poise")
    assert table.table.characters == before


def test_run_through_keeps_stamina_on_fainting(table, asha):
    table.hit(asha, 11)
    table.injure(asha, "run_through")
    table.heal(asha, 9)
    assert table.stamina(asha) == "fainting 4"
    with pytest.raises(AgainstRules, match="Run Through"):
        table.send("step_die", character=asha, track="stamina", by=1)


def test_run_through_leaves_a_higher_die_where_it_is(table, asha):
    table.hit(asha, 2)
    table.injure(asha, "run_through")
    table.heal(asha, 2)
    assert table.stamina(asha) == "might 2"


def test_the_scenes_end_wakes_the_knocked_out_and_heals_nothing(table, asha):
    table.knock_out(asha)
    table.send("end_scene")
    assert (table.status(asha), table.stamina(asha)) == ([], "fainting 1")


def test_shattering_ends_with_the_scene_on_breaking_one_and_the_affliction_stays(table, asha):
    table.shatter(asha)
    table.send("end_scene")
    assert (table.status(asha), table.poise(asha)) == ([], "breaking 1")
    assert table.afflictions(asha) == ["terrified"]


def test_a_long_break_restores_both_dice_and_heals_every_injury(table, asha):
    table.shatter(asha)
    table.begin_rivening(asha)
    table.send("long_break")
    assert (table.stamina(asha), table.poise(asha)) == ("might 4", "masque 4")
    assert table.wounds(asha) == table.afflictions(asha) == table.status(asha) == []


def test_a_long_break_passes_over_the_dead_and_those_left_out(table, asha, ogre):
    table.hit(asha, 2)
    table.hit(ogre, 12, "lethal")
    table.send("long_break", leave_out=[asha])
    assert (table.stamina(asha), table.stamina(ogre)) == ("might 2", "fainting 1")


def test_run_through_kept_over_a_long_break_still_holds_stamina_down(table, asha):
    table.hit(asha, 11)
    table.injure(asha, "run_through")
    table.injure(asha, "blinded")
    table.send("long_break", keep=[table[asha].wounds[0].id])
    assert (table.wounds(asha), table.stamina(asha)) == (["run_through"], "fainting 4")
