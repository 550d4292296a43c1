import pytest

from rules.core.refusals import AgainstRules


def fall_and_rise(table, who):
    table.send("damage", targets=[who], amount=10)
    table.send("heal", targets=[who], amount=10)
    return table.questions(who).count("trauma")


def test_trauma_comes_once_in_each_engagement_and_outside_one_once_a_scene(table):
    who, counts = table.add(), []
    for step in ("start_engagement", "end_engagement", "start_engagement", "end_scene"):
        table.send(step)
        counts += [fall_and_rise(table, who), fall_and_rise(table, who)]
    assert counts == [1, 1, 2, 2, 3, 3, 4, 4]


def test_a_mere_creature_takes_no_trauma(table):
    assert fall_and_rise(table, table.add("Wolf", "creature")) == 0


def test_a_trouble_is_an_affliction_and_a_scar_is_a_wound(table):
    who = table.add()
    for option in ("trouble", "scar"):
        fall_and_rise(table, who)
        table.answer(who, option)
        table.send("end_scene")
    assert [each.key for each in table[who].afflictions + table[who].wounds] == ["trouble", "scar"]
    assert (len(table[who].wounds), table.questions(who)) == (1, [])


def test_a_scar_hinders_actions_with_its_aspect_by_one(table):
    who = table.add()
    fall_and_rise(table, who)
    table.answer(who, "scar", text="Finesse")
    assert table.sheet(who)["hindrance"]["finesse"] == {"action": 1, "check": 0}
    table.send("place_scar", character=who, injury="scar", aspect="senses")
    totals = table.sheet(who)["hindrance"]
    assert (totals["finesse"]["action"], totals["senses"]["action"]) == (0, 1)


@pytest.mark.parametrize(("result", "conditions"), [("pass", {}), ("fail", {"troubled": 1})])
def test_an_invoked_trouble_hinders_unless_its_check_passes(table, result, conditions):
    who = table.add()
    table.send("add_trauma", character=who, trauma="trouble", text="Deep water")
    table.send("invoke_trouble", character=who, injury="trouble")
    table.answer(who, result)
    assert table.sheet(who)["conditions"] == conditions


def test_six_troubles_not_counting_scars_mean_recover_or_retire(table):
    who = table.add()
    for trauma in ["scar", *["trouble"] * 5]:
        table.send("add_trauma", character=who, trauma=trauma)
    assert not table.sheet(who)["recover_or_retire"]
    table.send("add_trauma", character=who, trauma="trouble")
    assert table.sheet(who)["recover_or_retire"]
    table.send("recover_from_trauma", character=who, injury="trouble")
    assert (len(table[who].afflictions), table.sheet(who)["recover_or_retire"]) == (5, False)


def test_nobody_recovers_from_trauma_during_an_engagement(table):
    who = table.add()
    table.send("add_trauma", character=who, trauma="scar", aspect="strength")
    table.send("start_engagement")
    with pytest.raises(AgainstRules, match="Downtime"):
        table.send("recover_from_trauma", character=who, injury="scar")


def test_the_player_picks_a_scars_aspect_whatever_its_words_and_can_change_it(table):
    who = table.add()
    fall_and_rise(table, who)
    table.answer(who, "scar", text="Lost the senses in my left hand")

    def hindered():
        return [aspect for aspect, by in table.sheet(who)["hindrance"].items() if by["action"]]

    assert hindered() == []
    for aspect in ("finesse", "strength"):
        table.send("place_scar", table.player_of(who), character=who, injury="scar", aspect=aspect)
        assert hindered() == [aspect]
