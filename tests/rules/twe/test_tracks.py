import pytest

from rules.core.refusals import AgainstRules, Invalid, NotAllowed, Stale
from tests.rules.twe.playing import TweTable


def test_the_dice_start_on_might_and_masque_at_four(table, asha):
    assert (table.stamina(asha), table.poise(asha)) == ("might 4", "masque 4")


@pytest.mark.parametrize(
    ("amount", "die"), [(3, "might 1"), (4, "weakening 4"), (8, "fainting 4"), (11, "fainting 1")]
)
def test_each_point_moves_the_die_one_step_and_one_hit_may_cross_tiers(table, asha, amount, die):
    table.hit(asha, amount)
    assert table.stamina(asha) == die
    assert table.questions(asha) == []


@pytest.mark.parametrize("type_", ["flush", "chaos"])
def test_flush_and_chaos_lower_poise(table, asha, type_):
    table.hit(asha, 5, type_)
    assert (table.stamina(asha), table.poise(asha)) == ("might 4", "cracking 3")


@pytest.mark.parametrize("type_", ["bashing", "lethal"])
def test_bashing_and_lethal_lower_stamina(table, asha, type_):
    table.hit(asha, 5, type_)
    assert (table.stamina(asha), table.poise(asha)) == ("weakening 3", "masque 4")


def test_a_die_enters_the_next_tier_at_resolve_or_willpower(table):
    asha = table.add(resolve=6, willpower=2)
    table.hit(asha, 6)
    table.hit(asha, 2, "flush")
    assert (table.stamina(asha), table.poise(asha)) == ("weakening 6", "cracking 2")


def test_on_a_fall_the_die_rests_at_one_and_the_rest_is_lost(table, asha):
    table.hit(asha, 40)
    assert table.stamina(asha) == "fainting 1"


@pytest.mark.parametrize("rating", ["resolve", "willpower"])
@pytest.mark.parametrize("value", [0, 7])
def test_resolve_and_willpower_run_from_one_to_six(table, asha, rating, value):
    with pytest.raises(Invalid, match=rating):
        table.add(**{rating: value})
    with pytest.raises(Invalid, match=rating):
        table.edit(asha, **{rating: value})


def test_lowering_a_maximum_clamps_the_die_and_raising_it_keeps_the_unhurt_unhurt(table, asha):
    table.edit(asha, resolve=2, willpower=6)
    assert (table.stamina(asha), table.poise(asha)) == ("might 2", "masque 6")
    table.edit(asha, resolve=6)
    assert table.stamina(asha) == "might 6"


@pytest.mark.parametrize(("damage", "die"), [(1, "might 3"), (4, "weakening 4")])
def test_raising_a_maximum_refills_nobody_who_is_hurt(table, asha, damage, die):
    table.hit(asha, damage)
    table.edit(asha, resolve=6)
    assert table.stamina(asha) == die


@pytest.mark.parametrize(
    ("steps", "die"), [([2], "might 2"), ([3], "might 3"), ([3, 1], "might 1")]
)
def test_lowering_a_maximum_and_raising_it_again_heals_nobody(table, asha, steps, die):
    table.hit(asha, 1)
    for resolve in (*steps, 4):
        table.edit(asha, resolve=resolve)
    assert table.stamina(asha) == die


def test_a_character_who_has_rested_since_a_clamp_is_unhurt(table, asha):
    table.hit(asha, 1)
    table.edit(asha, resolve=2)
    table.send("long_break")
    table.edit(asha, resolve=5)
    assert table.stamina(asha) == "might 5"


def test_raising_resolve_does_not_lift_the_run_through(table, asha):
    table.injure(asha, "run_through")
    table.edit(asha, resolve=6)
    assert table.stamina(asha) == "might 4"


@pytest.mark.parametrize(
    ("kind", "more", "die"), [("mob", {}, "4 6"), ("epic", {"tiers": 5}, "5 6")]
)
def test_an_unhurt_mob_or_epic_character_stays_unhurt_too(table, kind, more, die):
    foe = table.add("Foe", kind)
    table.edit(foe, resolve=6, **more)
    assert table.stamina(foe) == die


def test_a_step_crosses_tiers_both_ways(table, asha):
    table.hit(asha, 3)
    table.send("step_die", character=asha, track="stamina", by=-1)
    assert table.stamina(asha) == "weakening 4"
    table.send("step_die", character=asha, track="stamina", by=1)
    assert table.stamina(asha) == "might 1"


def test_a_step_cannot_make_a_character_fall(table, asha):
    table.hit(asha, 11)
    with pytest.raises(AgainstRules, match="Send it as damage"):
        table.send("step_die", character=asha, track="stamina", by=-1)


def test_a_step_cannot_leave_the_top(table, asha):
    with pytest.raises(AgainstRules, match="at the top"):
        table.send("step_die", character=asha, track="poise", by=1)


@pytest.mark.parametrize("by", [0, 2, True])
def test_a_step_is_one_up_or_one_down(table, asha, by):
    with pytest.raises(Invalid, match=r"^by"):
        table.send("step_die", character=asha, track="poise", by=by)


@pytest.mark.parametrize("place", [{"tier": "cracking"}, {"tiers_left": 2}])
def test_a_die_is_placed_by_tier_or_by_tiers_left(table, asha, place):
    table.send("set_die", character=asha, track="poise", value=3, **place)
    assert table.poise(asha) == "cracking 3"


@pytest.mark.parametrize(
    ("place", "field"),
    [
        ({"tier": "masque", "value": 1}, "tier"),
        ({"value": 1}, "tier"),
        ({"tiers_left": 4, "value": 1}, "tiers_left"),
        ({"tier": "might", "tiers_left": 1, "value": 1}, "tiers_left"),
        ({"tier": "might", "value": 5}, "value"),
    ],
)
def test_a_die_cannot_be_placed_off_its_track(table, asha, place, field):
    with pytest.raises(Invalid, match=f"^{field}:"):
        table.send("set_die", character=asha, track="stamina", **place)


def test_a_die_that_is_placed_where_it_stands_is_not_said_to_move(table, asha):
    table.send("set_die", character=asha, track="stamina", tier="might", value=4)
    assert table.log() == "Asha is unchanged."


def test_placing_a_die_that_has_moved_is_stale(table, asha):
    table.hit(asha, 4)
    seen = {"from": {"tier": "might", "value": 4}}
    with pytest.raises(Stale, match="weakening 4"):
        table.send("set_die", character=asha, track="stamina", tier="might", value=1, **seen)


def test_a_player_moves_only_their_own_dice(table, asha, bram):
    with pytest.raises(NotAllowed):
        table.hit(bram, 1, sender=table.player_of(asha))


def test_a_house_rule_lets_players_lower_dice_but_not_raise_them():
    table = TweTable(player_edits="gm")
    asha = table.add()
    player = table.player_of(asha)
    table.send("step_die", player, character=asha, track="stamina", by=-1)
    with pytest.raises(NotAllowed):
        table.send("step_die", player, character=asha, track="stamina", by=1)
    with pytest.raises(NotAllowed):
        table.heal(asha, 1, sender=player)
    assert table.stamina(asha) == "might 3"


@pytest.mark.parametrize("die", [{"tiers_left": 4, "value": 1}, {"tiers_left": 1, "value": 5}])
def test_a_stored_die_that_is_off_its_track_does_not_load(table, asha, die):
    with pytest.raises(ValueError, match="off its track"):
        table.game.sheet.load(table[asha].sheet.dump() | {"poise": die})
