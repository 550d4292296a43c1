import pytest


def health(table, who):
    return table.sheet(who)["health"], table.sheet(who)["max_health"]


def set_maximum(table, who, *maximums):
    for most in maximums:
        table.send("edit_character", character=who, sheet={"max_health": most})


def tallied(table):
    return [fact.values["points"] for fact in table.outcome.facts if fact.key == "damaged"]


@pytest.mark.parametrize(("left", "amount", "gained"), [(0, 50, 10), (7, 2, 2), (10, 1, 0)])
def test_the_log_gives_the_amount_really_healed(table, left, amount, gained):
    who = table.add(kind="creature")
    table.send("set_bar", character=who, bar="health", value=left)
    table.send("heal", targets=[who], amount=amount)
    assert f"Asha heals {gained} health" in table.log()


@pytest.mark.parametrize(("value", "points"), [(6, [2]), (8, []), (9, [])])
def test_lowering_a_bar_by_hand_is_damage_taken(table, value, points):
    who = table.add()
    table.send("damage", targets=[who], amount=2)
    table.send("set_bar", character=who, bar="health", value=value)
    assert tallied(table) == points


def test_an_unhurt_bar_follows_its_maximum(table):
    who = table.add()
    set_maximum(table, who, 5, 12)
    assert health(table, who) == (12, 12)


@pytest.mark.parametrize(("maximums", "left"), [((12,), 5), ((5, 10), 5), ((4, 3, 10), 3)])
def test_no_change_of_maximum_refills_a_hurt_bar(table, maximums, left):
    who = table.add()
    table.send("damage", targets=[who], amount=5)
    set_maximum(table, who, *maximums)
    assert health(table, who) == (left, maximums[-1])


def test_a_bar_cut_to_its_maximum_is_unhurt_after_a_long_break(table):
    who = table.add()
    table.send("damage", targets=[who], amount=5)
    set_maximum(table, who, 5)
    table.send("long_break")
    set_maximum(table, who, 10)
    assert health(table, who) == (10, 10)
