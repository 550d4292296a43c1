import pytest

from rules.core.refusals import AgainstRules, Invalid, NotAllowed, Stale


def left(table, who):
    return table.sheet(who)["temporary_willpower"]


def drained(table, to=0):
    who = table.add(willpower=6)
    table.send("set_willpower", character=who, value=to)
    return who


@pytest.mark.parametrize(
    ("rating", "label"), [(1, "Spineless"), (6, "Confident"), (10, "Unshakable")]
)
def test_the_label_follows_the_permanent_rating(table, rating, label):
    who = table.add(willpower=rating)
    table.send("spend_willpower", character=who, use="other")
    assert table.sheet(who)["willpower_label"] == label


@pytest.mark.parametrize("use", ["success", "instinct", "sanity", "injury", "other"])
def test_each_use_costs_a_point_and_at_zero_vice_rules(table, use):
    who = drained(table, to=1)
    table.send("spend_willpower", character=who, use=use)
    assert (left(table, who), table.sheet(who)["ruled_by_vice"]) == (0, True)
    table.send("next_turn")
    with pytest.raises(AgainstRules, match="no Willpower"):
        table.send("spend_willpower", character=who, use=use)


def test_a_success_is_bought_once_a_turn_even_after_it_is_used(table):
    who = table.add()
    table.send("roll_pool", character=who, pool=1, buy_success=True, dice=[2])
    with pytest.raises(AgainstRules, match="already"):
        table.send("spend_willpower", character=who, use="success")
    table.send("next_turn")
    table.send("spend_willpower", character=who, use="success")
    assert left(table, who) == 3


def test_overcoming_injury_lifts_both_penalties_for_one_turn(table):
    who = table.add()
    table.send("damage", targets=[who], amount=6, type="lethal")
    table.send("spend_willpower", character=who, use="injury")
    assert (table.sheet(who)["dice_penalty"], table.sheet(who)["movement"]) == (0, [])
    table.send("next_turn")
    assert table.sheet(who)["dice_penalty"] == -5


def test_neither_the_incapacitated_nor_the_torpid_overcome_injury(table):
    fallen, torpid = table.add(), table.add("Elder")
    table.send("damage", targets=[fallen], amount=7, type="lethal")
    table.send("override", character=torpid, torpor=True)
    for who in (fallen, torpid):
        with pytest.raises(AgainstRules, match="cannot overcome"):
            table.send("spend_willpower", character=who, use="injury")


@pytest.mark.parametrize(
    ("reason", "amount", "regained"),
    [
        ("vice", None, 1),
        ("vice", 2, 2),
        ("triumph", None, 1),
        ("triumph", 9, 6),
        ("sleep", None, 1),
        ("virtue", None, 6),
        ("story", None, 6),
        ("story", 3, 3),
    ],
)
def test_each_reason_restores_its_own_amount(table, reason, amount, regained):
    who = drained(table)
    table.send("regain_willpower", targets=[who], reason=reason, amount=amount)
    assert left(table, who) == regained


def test_a_long_break_counts_as_sleep(table):
    who = drained(table)
    table.send("long_break")
    assert left(table, who) == 1


def test_nature_successes_equal_to_the_rating_suggest_a_point_to_the_gm(table):
    who = drained(table)
    for _ in range(6):
        assert table.questions(who) == []
        table.send("nature_success", character=who)
    with pytest.raises(NotAllowed):
        table.answer(who, "grant", sender=table.player_of(who))
    table.answer(who, "grant")
    assert (left(table, who), table.sheet(who)["nature_successes"]) == (1, 0)


def test_temporary_willpower_never_passes_the_permanent_rating(table):
    who = drained(table, to=5)
    with pytest.raises(Invalid, match="value"):
        table.send("set_willpower", character=who, value=7)
    table.send("edit_character", character=who, sheet={"willpower": 3})
    assert left(table, who) == 3


def test_a_click_on_willpower_that_has_moved_is_stale(table):
    with pytest.raises(Stale):
        table.send("set_willpower", character=drained(table), value=5, **{"from": 6})


def test_a_derangement_is_held_off_for_a_scene_and_each_time_is_counted(table):
    who = table.add()
    table.send("add_derangement", character=who, name="Paranoia")
    table.send("spend_willpower", character=who, use="sanity")
    with pytest.raises(AgainstRules, match="already"):
        table.send("spend_willpower", character=who, use="sanity", derangement="Paranoia")
    table.send("end_scene")
    assert not table.sheet(who)["derangements"][0]["held_off"]
    table.send("spend_willpower", character=who, use="sanity", derangement="paranoia")
    [derangement] = table.sheet(who)["derangements"]
    assert (derangement["times_held"], derangement["held_off"]) == (2, True)


def test_the_gm_weakens_and_cures_a_derangement(table):
    who = table.add()
    table.send("add_derangement", character=who, name="Fugue")
    table.send("ease_derangement", character=who, derangement="Fugue", outcome="weaken")
    assert table.sheet(who)["derangements"][0]["weakened"]
    table.send("ease_derangement", character=who, derangement="Fugue", outcome="cure")
    assert table[who].afflictions == ()


@pytest.mark.parametrize(
    ("start", "ratings", "end"), [(5, (2, 7), 7), (3, (7,), 3), (3, (2, 5), 2), (3, (3, 5), 3)]
)
def test_a_higher_rating_refills_only_willpower_that_was_unspent(table, start, ratings, end):
    who = table.add(willpower=5)
    table.send("set_willpower", character=who, value=start)
    for rating in ratings:
        table.send("edit_character", character=who, sheet={"willpower": rating})
    assert left(table, who) == end


@pytest.mark.parametrize(
    ("use", "warning"), [("injury", "no wound penalty to lift"), ("sanity", "no derangement")]
)
def test_a_point_that_buys_nothing_is_called_so(table, use, warning):
    whole, afflicted = table.add(), table.add("Bram")
    table.send("damage", targets=[afflicted], amount=2, type="bashing")
    table.send("add_derangement", character=afflicted, name="Paranoia")
    for who in (whole, afflicted):
        table.send("spend_willpower", character=who, use=use)
        assert (warning in table.log()) == (who == whole)
