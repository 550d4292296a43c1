import pytest


def three_turns(table, who):
    for _ in range(3):
        table.send("world_turn")
        yield table.sheet(who)


def test_burning_hurts_grows_and_eats_both_qualities(table):
    who = table.add(max_health=10, armor_quality=3, apparel_quality=1)
    table.send("pressure", targets=[who], type="fire", amount=2)
    assert [
        (s["health"], s["conditions"]["burning"], s["armor_quality"], s["apparel_quality"])
        for s in three_turns(table, who)
    ] == [(8, 3, 2, 0), (5, 4, 1, 0), (1, 5, 0, 0)]


@pytest.mark.parametrize("condition", ["freezing", "suffocating", "petrifying"])
def test_a_drain_hits_health_only_if_it_finds_no_vigor(table, condition):
    who = table.add(max_health=10, max_vigor=4)
    table.send("set_condition", character=who, condition=condition, rank=3)
    bars = [(sheet["vigor"], sheet["health"]) for sheet in three_turns(table, who)]
    assert bars == [(1, 10), (0, 10), (0, 7)]


def test_burning_comes_before_the_drains_and_each_drain_looks_for_itself(table):
    who = table.add(kind="creature", max_health=5, max_vigor=1)
    for condition, rank in (("petrifying", 1), ("freezing", 3), ("burning", 2)):
        table.send("set_condition", character=who, condition=condition, rank=rank)
    table.send("world_turn")
    assert table.log() == (
        "The World turns. Asha burns for 2: Health 3, vigor 1, is Burning 3. "
        "Asha loses 1 vigor to Freezing: Health 3, vigor 0. "
        "Asha has no vigor, and takes 1 from Petrifying: Health 2, vigor 0."
    )


@pytest.mark.parametrize(("type_", "left"), [("fire", {}), ("cold", {"freezing": 9})])
def test_any_resistance_prevents_its_own_condition(table, type_, left):
    who = table.add(fire_resistance=1)
    table.send("pressure", targets=[who], type=type_, amount=9)
    assert (table.sheet(who)["conditions"], table.sheet(who)["health"]) == (left, 10)


def test_pressure_keeps_the_higher_rank(table):
    who = table.add()
    for amount in (2, 4, 1):
        table.send("pressure", targets=[who], type="fire", amount=amount)
    assert table.sheet(who)["conditions"] == {"burning": 4}


def test_the_worlds_turn_ticks_everybody_in_play_and_nobody_benched(table):
    party = [table.add(), table.add("Wisp", "npc"), table.add("Away")]
    table.send("pressure", targets=party, type="fire", amount=2)
    table.send("set_presence", targets=party[2:], presence="benched")
    table.send("world_turn")
    assert [table.sheet(who)["health"] for who in party] == [8, 8, 10]


def test_a_long_break_refills_the_bars_and_ends_conditions_but_not_trauma(table):
    who = table.add()
    table.send("pressure", targets=[who], type="cold", amount=2)
    table.send("damage", targets=[who], amount=12)
    table.answer(who, "trouble")
    table.send("long_break")
    sheet = table.sheet(who)
    assert (sheet["health"], sheet["vigor"], sheet["conditions"]) == (10, 10, {})
    assert len(table[who].afflictions) == 1
