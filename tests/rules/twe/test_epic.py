import pytest

from rules.core.refusals import Invalid
from tests.rules.twe.playing import TweTable


@pytest.fixture
def ship(table):
    return table.add("Ship", "epic", tiers=2, resolve=10)


@pytest.mark.parametrize("type_", ["bashing", "lethal", "flush", "chaos"])
def test_an_epic_character_ignores_other_damage(table, ship, type_):
    before = table[ship]
    table.hit(ship, 50, type_, penetrating=True)
    assert table[ship] == before


def test_the_gm_may_let_one_hit_harm_it(table, ship):
    table.hit(ship, 3, "lethal", harms_epic=True)
    assert table.stamina(ship) == "2 7"


def test_epic_damage_takes_hard_points_then_tiers_point_for_point(table, ship):
    table.hit(ship, 12, "epic")
    assert table.sheet(ship)["stamina"] == {"tier": None, "value": 8, "tiers_left": 1}


def test_epic_damage_is_resisted_as_lethal(table, ship):
    table.edit(ship, resistance={"lethal": 2})
    table.hit(ship, 3, "epic")
    assert table.stamina(ship) == "2 9"


def test_an_epic_attacker_has_no_tier_bonus(table, asha, ship):
    table.hit(asha, 2, "epic", attacker=ship)
    assert table.stamina(asha) == "fainting 2"


@pytest.mark.parametrize(
    ("option", "dice", "wounds", "status"),
    [
        ("critical_wound", [3, 4], ["crippled"], []),
        ("critical_wound", [6, 6], [], ["dead"]),
        ("destroyed", None, [], ["dead"]),
    ],
)
def test_when_it_falls_the_gm_chooses_a_wound_or_destruction(
    table, ship, option, dice, wounds, status
):
    table.hit(ship, 20, "epic")
    table.answer(ship, option, dice=dice)
    assert (table.wounds(ship), table.status(ship)) == (wounds, status)


def test_changing_the_tiers_keeps_those_lost(table, ship):
    table.hit(ship, 12, "epic")
    table.edit(ship, tiers=5)
    assert table.stamina(ship) == "4 8"


def test_hard_points_run_to_99(table):
    assert table.stamina(table.add("Keep", "epic", resolve=99)) == "3 99"
    with pytest.raises(Invalid, match="resolve"):
        table.add("Keep", "epic", resolve=100)


def test_a_new_epic_characters_physical_threat_is_one_epic(table, asha, ship):
    wyrm = table.add("Wyrm", "epic")
    table.end(wyrm, "strive", ship, degrees=2)
    table.end(wyrm, "block", asha)
    assert (table.stamina(ship), table.stamina(asha)) == ("2 7", "weakening 3")


@pytest.mark.parametrize(("halving", "lethal"), [("down", 3), ("up", 8)])
def test_fainting_halves_the_degrees_of_an_epic_strive_too(halving, lethal):
    table = TweTable(halving=halving)
    asha, mob = table.add(), table.add("Soldiers", "mob")
    table.give(asha, "Ballista", 1, type="epic")
    table.hit(asha, 8)
    table.end(asha, "strive", mob, degrees=6)
    assert table.told("damaged")["points"] == lethal
