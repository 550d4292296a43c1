import pytest

from rules.core.refusals import AgainstRules


@pytest.fixture
def chased(table, asha, ogre):
    """The ogre chases Asha, who is left with 10 stamina to its 12."""
    table.end(ogre, "chase", asha)


@pytest.mark.parametrize(
    ("form", "track", "die"), [("physical", "stamina", "might 2"), ("social", "poise", "masque 2")]
)
def test_a_chase_tires_by_a_flat_penetrating_two(table, ogre, form, track, die):
    asha = table.add(armor="heavy", resistance={"flush": 5})
    table.end(ogre, "chase", asha, form=form)
    assert getattr(table, track)(asha) == die


def test_the_quarry_must_act_against_the_chaser(table, asha, soldiers, chased):
    for opponent in (None, soldiers):
        with pytest.raises(AgainstRules, match="must act against Ogre"):
            table.roll(asha, opponent)
    assert [each.barred != "" for each in table.drawing(asha).acting.opponents] == [True, False]


def test_the_quarry_acts_at_minus_two_but_saves_as_usual(table, asha, ogre, chased):
    table.roll(asha, ogre, kind="save")
    assert (table.action_power, table.effects(asha)) == (4, ["chase"])
    table.roll(asha, ogre)
    assert table.action_power == 2


def test_a_chased_npc_acts_with_two_less_power(table, asha, ogre):
    table.end(asha, "chase", ogre)
    table.roll(asha, ogre, kind="save", light=1)
    assert (table.number_to_beat, table.effects(ogre)) == (4, ["slipped"])


def test_the_quarry_cannot_maneuver(table, asha, ogre, chased):
    table.win(asha, ogre, kind="save")
    assert "cannot maneuver" in table.asking(asha).options["chase"].barred


def test_success_earns_an_end_and_slips_away(table, asha, ogre, chased):
    table.win(asha, ogre)
    assert (table.questions(asha), table.effects(asha)) == (["end"], ["slipped"])


def test_failing_with_less_stamina_is_cornered_for_the_scene(table, asha, ogre, chased):
    table.lose(asha, ogre)
    table.roll(asha)
    assert table.effects(asha) == ["cornered"]


@pytest.mark.parametrize("chasers_loss", [2, 3])
def test_failing_with_as_much_or_more_tries_again(table, asha, ogre, chased, chasers_loss):
    table.hit(ogre, chasers_loss)
    table.lose(asha, ogre)
    assert table.effects(asha) == ["chase"]


def test_a_social_chase_compares_poise(table, asha, ogre):
    table.hit(ogre, 11)
    table.end(ogre, "chase", asha, form="social")
    table.lose(asha, ogre)
    assert table.effects(asha) == ["cornered"]


@pytest.mark.parametrize(("option", "effect"), [("cornered", "cornered"), ("try_again", "chase")])
def test_the_gm_decides_when_either_is_rivening(table, asha, ogre, chased, option, effect):
    table.send("override", character=asha, rivening=5)
    table.lose(asha, ogre)
    assert table[asha].prompts[0].answerer is None
    table.answer(asha, option)
    assert table.effects(asha) == [effect]


@pytest.fixture
def slipped(table, asha, ogre, chased):
    table.win(asha, ogre)
    table.answer(asha, "pass")


def strives_instead(table, asha, ogre):
    table.lose(asha, ogre, kind="save")
    assert table.effects(asha) == ["slipped"]
    table.answer(ogre, "strive")


def fails(table, asha, ogre):
    table.win(asha, ogre, kind="save")


def does_something_else(table, asha, ogre):
    table.send("act", character=ogre)


@pytest.mark.parametrize("next_action", [strives_instead, fails, does_something_else])
def test_unless_chased_again_the_quarry_escapes_that_chaser(
    table, asha, ogre, soldiers, slipped, next_action
):
    next_action(table, asha, ogre)
    with pytest.raises(AgainstRules, match="has escaped Ogre"):
        table.end(ogre, "chase", asha)
    table.end(soldiers, "chase", asha)
    assert table.effects(asha) == ["chase", "escaped"]


def test_chasing_again_on_the_next_action_renews_the_chase(table, asha, ogre, slipped):
    table.lose(asha, ogre, kind="save")
    table.answer(ogre, "chase")
    assert table.effects(asha) == ["chase"]


def test_a_chase_ends_when_the_chaser_drops(table, asha, ogre, chased):
    table.hit(ogre, 12)
    assert table.effects(asha) == []


def test_a_player_may_shift_the_f_of_an_npcs_social_chase(table, asha, ogre):
    table.hit(asha, 10, "flush")
    table.end(ogre, "chase", asha, form="social")
    table.answer(asha, "flee")
    assert table.questions(asha) == ["shift"]


def test_the_chaser_deals_the_fatigue_and_so_chooses_the_f(table, asha, ogre):
    table.hit(ogre, 10, "flush")
    table.hit(asha, 8)
    table.end(asha, "chase", ogre, form="social")
    assert table[ogre].prompts[0].answerer == asha


def test_the_cornered_never_slip_away_or_escape(table, asha, ogre, chased):
    table.lose(asha, ogre)
    table.answer(ogre, "chase")
    table.win(asha, ogre)
    assert "cannot slip away, being cornered" in table.log()
    table.answer(asha, "pass")
    table.send("act", character=ogre)
    assert table.effects(asha) == ["cornered"]


def test_cornering_lasts_the_scene_whatever_becomes_of_the_chaser(table, asha, ogre, chased):
    table.lose(asha, ogre)
    table.hit(ogre, 12, "lethal")
    table.send("set_presence", targets=[ogre], presence="benched")
    assert [badge.label for badge in table.badges(asha)] == ["Cornered"]
    table.send("end_scene")
    assert table.effects(asha) == []


def test_a_quarry_whom_the_chaser_takes_hold_of_has_not_escaped(table, asha, ogre, slipped):
    table.end(ogre, "entangle", asha)
    assert table.effects(asha) == ["entangle"]
