import pytest

from rules.core.refusals import AgainstRules, NotAllowed
from tests.rules.twe.playing import TweTable


def test_one_die_at_two_replaces_both(table, asha):
    table.hit(asha, 12, "lethal")
    table.answer(asha, "roll", dice=[3, 4])
    assert (table.wounds(asha), table.sheet(asha)["rivening"]) == (["crippled"], 2)
    assert table.stamina(asha) is table.poise(asha) is None


def test_a_success_adds_one_a_failure_takes_two_and_the_scene_ends_it(table, asha):
    table.begin_rivening(asha)
    table.send("riven", character=asha, result="success")
    assert table.sheet(asha)["rivening"] == 3
    table.send("riven", character=asha, result="failure")
    assert table.sheet(asha)["rivening"] == 1
    table.send("end_scene")
    assert (table.stamina(asha), table.poise(asha)) == ("fainting 4", "breaking 4")
    assert (table.status(asha), table.wounds(asha)) == ([], ["cut_down"])


def test_the_first_failure_kills_and_the_sheet_warns_of_it(table, asha):
    table.begin_rivening(asha)
    assert table.drawing(asha).failure_kills
    table.send("riven", character=asha, result="failure")
    assert table.status(asha) == ["dead"]


@pytest.mark.parametrize(("cap", "die"), [("6", 6), ("none", 8)])
def test_the_die_stops_at_six_unless_a_house_rule_lifts_the_cap(cap, die):
    table = TweTable(rivening_cap=cap)
    asha = table.add()
    table.begin_rivening(asha)
    for _ in range(6):
        table.send("riven", character=asha, result="success")
    assert table.sheet(asha)["rivening"] == die


@pytest.mark.parametrize("type_", ["bashing", "lethal", "flush", "chaos", "epic"])
def test_the_rivening_are_immune_to_damage(table, asha, type_):
    table.begin_rivening(asha)
    before = table[asha]
    table.hit(asha, 50, type_)
    assert table[asha] == before


def test_rivening_after_shattering_still_ends_at_willpower(table, asha):
    table.shatter(asha)
    table.begin_rivening(asha)
    table.send("end_scene")
    assert table.poise(asha) == "breaking 4"


def test_only_the_rivening_have_a_rivening_die(table, asha):
    with pytest.raises(AgainstRules, match="not rivening"):
        table.send("riven", character=asha, result="success")


def test_dice_that_are_off_the_sheet_cannot_be_moved(table, asha):
    table.begin_rivening(asha)
    with pytest.raises(AgainstRules, match="rivening"):
        table.send("step_die", character=asha, track="poise", by=-1)


def test_a_house_rule_keeps_entered_results_for_the_gm():
    table = TweTable(player_dice="server")
    asha = table.add()
    table.begin_rivening(asha)
    with pytest.raises(NotAllowed):
        table.send("riven", table.player_of(asha), character=asha, result="success")
