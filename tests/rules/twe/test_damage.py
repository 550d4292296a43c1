import pytest

from rules.core.refusals import Invalid
from tests.rules.twe.playing import TweTable


@pytest.mark.parametrize(
    ("type_", "track", "die"), [("bashing", "stamina", "might 1"), ("flush", "poise", "masque 1")]
)
def test_might_adds_one_to_damage_of_any_type(table, asha, ogre, type_, track, die):
    table.hit(asha, 2, type_, attacker=ogre)
    assert getattr(table, track)(asha) == die


def test_might_is_added_before_armor(table, ogre):
    asha = table.add(armor="light")
    table.hit(asha, 6, "lethal", attacker=ogre)
    assert table.stamina(asha) == "weakening 3"


def test_weakening_changes_nothing(table, asha, ogre):
    table.hit(ogre, 4)
    table.hit(asha, 2, attacker=ogre)
    assert table.stamina(asha) == "might 2"


@pytest.mark.parametrize(("halving", "die"), [("down", "might 3"), ("up", "might 2")])
def test_fainting_halves_before_armor(halving, die):
    table = TweTable(halving=halving)
    asha, ogre = table.add(armor="light"), table.add("Ogre", "npc")
    table.hit(ogre, 8)
    table.hit(asha, 7, "lethal", attacker=ogre)
    assert table.stamina(asha) == die


def test_a_rivening_attacker_has_no_tier(table, asha, bram):
    table.begin_rivening(bram)
    table.hit(asha, 2, attacker=bram)
    assert table.stamina(asha) == "might 2"


def test_the_attackers_tier_is_read_once_for_all_targets(table, asha, ogre):
    table.send("damage", targets=[ogre, asha], amount=4, type="bashing", attacker=ogre)
    assert table.stamina(ogre) == table.stamina(asha) == "weakening 3"


@pytest.mark.parametrize("type_", ["bashing", "lethal"])
@pytest.mark.parametrize(("armor", "value"), [("light", 1), ("full", 2), ("heavy", 3)])
def test_armor_resists_two_three_or_four_bashing_and_lethal(table, type_, armor, value):
    asha = table.add(armor=armor)
    table.hit(asha, 5, type_)
    assert table.stamina(asha) == f"might {value}"


def test_armor_does_nothing_for_poise(table):
    asha = table.add(armor="heavy")
    table.hit(asha, 3, "flush")
    assert table.poise(asha) == "masque 1"


@pytest.mark.parametrize("type_", ["bashing", "lethal", "flush", "chaos"])
def test_resistance_cancels_its_own_type_point_for_point(table, type_):
    asha = table.add(resistance={type_: 3})
    before = table[asha]
    table.hit(asha, 3, type_)
    assert table[asha] == before


def test_armor_and_resistance_add(table):
    asha = table.add(armor="light", resistance={"bashing": 1, "lethal": 9})
    table.hit(asha, 4)
    assert table.stamina(asha) == "might 3"


def test_a_fall_from_a_height_ignores_armor_but_not_resistance(table):
    asha, bram = table.add(armor="heavy"), table.add(armor="heavy", resistance={"bashing": 1})
    table.send("damage", targets=[asha, bram], amount=3, type="bashing", ignores_armor=True)
    assert (table.stamina(asha), table.stamina(bram)) == ("might 1", "might 2")


@pytest.mark.parametrize("manner", ["penetrating", "elemental"])
def test_penetrating_and_elemental_damage_ignore_all_resistance(table, manner):
    asha = table.add(armor="heavy", resistance={"lethal": 3})
    table.hit(asha, 3, "lethal", **{manner: True})
    assert table.stamina(asha) == "might 1"
    assert table.questions(asha) == ["sacrifice"]


def test_elemental_immunity_cancels_elemental_damage_only(table):
    asha = table.add(elemental_immunity=True)
    table.hit(asha, 9, "lethal", elemental=True)
    table.hit(asha, 1, penetrating=True)
    assert table.stamina(asha) == "might 3"


@pytest.mark.parametrize("type_", ["flush", "chaos", "epic"])
def test_only_bashing_and_lethal_can_be_elemental(table, asha, type_):
    with pytest.raises(Invalid, match=r"^elemental"):
        table.hit(asha, 1, type_, elemental=True)


@pytest.mark.parametrize("amount", [0, -1, 10**9, "three", True])
def test_an_amount_is_a_number_from_one_to_999(table, asha, amount):
    with pytest.raises(Invalid, match=r"^amount"):
        table.hit(asha, amount)


def test_each_epic_point_is_five_lethal(table, asha):
    table.hit(asha, 2, "epic")
    assert table.stamina(asha) == "fainting 2"
    assert table.questions(asha) == []


def test_epic_damage_cannot_be_sacrificed_however_small(table):
    asha = table.add(armor="heavy")
    table.hit(asha, 1, "epic")
    assert (table.stamina(asha), table.questions(asha)) == ("might 3", [])


def test_falling_to_epic_damage_kills_without_a_roll(table, asha):
    outcome = table.hit(asha, 3, "epic")
    assert (table.status(asha), outcome.killed, table.wounds(asha)) == (["dead"], (asha,), [])


def test_the_dead_take_nothing(table, ogre):
    table.hit(ogre, 12, "lethal")
    table.hit(ogre, 12, "flush")
    assert (table.poise(ogre), table.questions(ogre)) == ("masque 4", [])
