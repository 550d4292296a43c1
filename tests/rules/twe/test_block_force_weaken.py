import pytest

from rules.core.refusals import AgainstRules, NotFound


def cast_continuous_whisper(table, caster, result="success"):
    table.send("add_whisper", character=caster, name="Veil", continuous=True)
    whisper = table.sheet(caster)["whispers"][-1]["id"]
    table.send("roll", character=caster, whisper=whisper, result=result)
    return whisper


def test_block_threatens_and_shows_on_both(table, asha, ogre):
    table.end(asha, "block", ogre)
    assert table.stamina(ogre) == "weakening 4"
    assert [b.label for c in (asha, ogre) for b in table.badges(c)] == [
        "Blocking Ogre",
        "Blocked by Asha",
    ]


def test_block_adds_two_to_saves_until_the_blockers_next_action(table, asha, bram, ogre):
    table.end(asha, "block", ogre)
    table.roll(bram, kind="save")
    assert table.action_power == 4
    for _ in range(2):
        table.roll(asha, kind="save")
        assert table.action_power == 6
    table.roll(asha)
    assert (table.action_power, table.effects(asha)) == (4, [])


def test_two_blocks_count_once(table, asha, ogre, soldiers):
    table.end(asha, "block", ogre)
    table.end(asha, "block", soldiers, in_response=True)
    table.roll(asha, kind="save")
    assert table.action_power == 6


def test_a_blocking_npc_has_two_more_power_against_tests(table, asha, ogre):
    table.end(ogre, "block", asha)
    table.roll(asha, ogre)
    assert table.number_to_beat == 8


def test_acting_without_a_roll_is_a_next_action(table, asha, ogre):
    table.end(asha, "block", ogre)
    table.send("act", table.player_of(asha), character=asha)
    assert table.effects(asha) == []


@pytest.mark.parametrize("staggering", ["block", "force"])
@pytest.mark.parametrize("continuous", ["chase", "entangle"])
def test_stagger_stops_a_chase_or_a_hold_kept_up(table, asha, bram, ogre, staggering, continuous):
    table.end(ogre, continuous, asha)
    table.end(bram, staggering, ogre)
    assert table.effects(asha) == []


def test_staggering_the_one_who_is_held_frees_nobody(table, asha, bram, ogre):
    table.end(ogre, "entangle", asha)
    table.end(bram, "force", asha)
    assert table.effects(ogre) == ["entangle"]


@pytest.mark.parametrize(
    "stop",
    [
        lambda table, who, foe, _: table.end(foe, "force", who),
        lambda table, who, foe, _: table.send("let_go", table.player_of(who), character=who),
        lambda table, who, foe, _: table.shatter(who),
        lambda table, who, foe, _: table.knock_out(who),
        lambda table, who, foe, whisper: table.send(
            "remove_whisper", character=who, whisper=whisper
        ),
    ],
)
def test_a_continuous_whisper_lasts_until_it_is_stopped(table, asha, ogre, stop):
    whisper = cast_continuous_whisper(table, asha)
    table.roll(asha)
    assert table.effects(asha) == ["whisper"]
    stop(table, asha, ogre, whisper)
    assert "whisper" not in table.effects(asha)


def test_a_failed_whisper_leaves_nothing_to_let_go_of(table, asha):
    cast_continuous_whisper(table, asha, "failure")
    with pytest.raises(AgainstRules, match="no continuous action"):
        table.send("let_go", character=asha)


def test_force_compels_and_does_no_damage(table, asha, ogre):
    table.end(asha, "force", ogre, text="Kneel")
    assert (table.stamina(ogre), table.log().endswith("must: “Kneel”.")) == ("might 4", True)


def test_nobody_can_force_the_forced_again(table, asha, bram, ogre):
    table.end(asha, "force", ogre)
    with pytest.raises(AgainstRules, match="cannot be forced"):
        table.end(bram, "force", ogre)


def test_wrong_expiry_force_ends_only_as_the_targets_call_after_next_begins(
    table, asha, bram, ogre
):
    table.call(asha)
    table.end(asha, "force", ogre)
    for called in (bram, ogre, asha, bram):
        table.call(called)
        table.send("act", character=called)
        assert table.effects(ogre) == ["force"]
    assert table.badges(ogre)[0].until == "Ogre begins their next call"
    table.call(ogre)
    assert table.effects(ogre) == []


def test_weaken_gives_the_users_allies_two_but_not_the_user_or_others(table, asha, bram, ogre):
    loner = table.add("Loner", side="alone")
    table.end(asha, "weaken", ogre)
    for roller, power in ((bram, 6), (asha, 4), (loner, 4)):
        table.roll(roller, ogre, light=3)
        assert table.action_power == power


def test_weaken_does_not_help_a_save(table, asha, bram, ogre):
    table.end(asha, "weaken", ogre)
    table.roll(bram, ogre, kind="save")
    assert table.action_power == 4


def test_an_npcs_weaken_adds_two_to_its_allies_power(table, asha, ogre, soldiers):
    table.end(soldiers, "weaken", asha)
    table.roll(asha, ogre, kind="save")
    assert table.number_to_beat == 8


def test_wrong_expiry_weaken_ends_on_the_targets_own_next_action(table, asha, bram, ogre):
    table.end(ogre, "weaken", asha)
    table.send("act", character=bram)
    table.send("act", character=ogre)
    table.call(asha)
    table.roll(asha, kind="save")
    assert table.effects(asha) == ["weaken"]
    table.roll(asha)
    assert table.effects(asha) == []


def test_the_weakened_cannot_maneuver_into_a_chase(table, asha, ogre):
    table.end(asha, "weaken", ogre)
    with pytest.raises(AgainstRules, match="cannot maneuver while weakened"):
        table.end(ogre, "chase", asha, in_response=True)


def test_weaken_outlasts_its_user(table, asha, ogre):
    table.end(ogre, "weaken", asha)
    table.hit(ogre, 12, "lethal")
    assert table.effects(asha) == ["weaken"]


def test_the_gm_can_remove_any_effect_once(table, asha, ogre):
    table.end(asha, "weaken", ogre)
    [badge] = table.badges(ogre)
    table.send("remove_effect", effect=badge.effect)
    with pytest.raises(NotFound):
        table.send("remove_effect", effect=badge.effect)


@pytest.mark.parametrize("benched", [False, True])
def test_a_block_lasts_until_the_blockers_next_action_though_its_target_drops_or_leaves(
    table, asha, ogre, benched
):
    table.hit(ogre, 10)
    table.end(asha, "block", ogre)
    assert table.status(ogre) == ["knocked_out"]
    if benched:
        table.send("set_presence", targets=[ogre], presence="benched")
    table.roll(asha, kind="save")
    assert table.action_power == 6
    table.roll(asha)
    assert table.effects(asha) == []
    assert table.log().endswith("no longer blocks." if benched else "no longer blocks Ogre.")


def test_immunity_to_force_outlasts_whoever_forced(table, asha, ogre):
    table.end(ogre, "force", asha)
    table.send("set_presence", targets=[ogre], presence="benched")
    assert [badge.label for badge in table.badges(asha)] == ["Forced"]


def test_with_no_call_running_the_forced_count_their_actions_as_calls(table, asha, ogre):
    table.end(asha, "force", ogre)
    table.send("act", character=ogre)
    assert table.badges(ogre)[0].until == "Ogre begins their next action"
    table.win(asha, ogre, kind="save")
    assert table.effects(ogre) == []


def test_continuous_whispers_stand_side_by_side_and_one_cast_again_stands_once(table, asha):
    first = cast_continuous_whisper(table, asha)
    cast_continuous_whisper(table, asha)
    table.send("roll", character=asha, whisper=first, result="success")
    assert table.effects(asha) == ["whisper", "whisper"]
    table.send("remove_whisper", character=asha, whisper=first)
    assert table.effects(asha) == ["whisper"]


def test_letting_go_ends_the_effect_named_or_else_all(table, asha, ogre):
    cast_continuous_whisper(table, asha)
    cast_continuous_whisper(table, asha)
    table.end(asha, "chase", ogre)
    chase = table.badges(asha)[0].effect
    with pytest.raises(NotFound):
        table.send("let_go", character=ogre, effect=chase)
    table.send("let_go", character=asha, effect=chase)
    assert table.effects(asha) == ["whisper", "whisper"]
    table.send("let_go", character=asha)
    assert table.effects(asha) == []
