from dataclasses import replace

import pytest

from rules.core.refusals import AgainstRules, Invalid, NotFound, Stale
from rules.core.table import Recalled
from tests.rules.twe.playing import TweTable


class RememberingTable(TweTable):
    """Keeps each event, and recalls one as the web layer does."""

    def __init__(self):
        super().__init__()
        self.events = {}

    def send(self, action, **fields):
        before = self.table.characters
        outcome = super().send(action, **fields)
        number, command = self.table.event, {"action": action, **fields}
        self.events[number] = Recalled(
            number, command, outcome.facts, before, self.table.characters
        )
        return number

    def correct(self, event, undone=(), **fields):
        later = tuple(each for each in self.events.values() if each.command.get("event") == event)
        recalled = replace(self.events[event], followed_by=later, undone=frozenset(undone))
        self.table = replace(self.table, recalled=recalled)
        return self.send("correct_hit", event=event, **fields)


@pytest.fixture
def table():
    return RememberingTable()


@pytest.mark.parametrize(("amount", "die"), [(0, "might 2"), (3, "weakening 3"), (7, "fainting 3")])
def test_the_difference_lands_on_the_die_as_it_is_now(table, asha, amount, die):
    hit = table.hit(asha, 5)
    table.hit(asha, 2)
    table.correct(hit, amount=amount)
    assert table.stamina(asha) == die


def test_the_hit_is_worked_out_with_everyone_as_they_stood_then(table, asha, ogre):
    hit = table.hit(asha, 2, attacker=ogre)
    table.hit(ogre, 8)
    table.edit(asha, armor="heavy")
    table.correct(hit, amount=4)
    assert table.stamina(asha) == "weakening 3"
    assert table.log() == (
        f"Asha has the hit of #{hit} corrected. Asha takes 4 bashing from Ogre, +1 might, "
        "which is 2 more stamina than was lost: drops to weakening 3."
    )


def test_an_attacker_can_be_added_or_taken_away(table, asha, ogre):
    hit = table.hit(asha, 2)
    table.correct(hit, attacker=ogre)
    assert table.stamina(asha) == "might 1"
    table.correct(hit, no_attacker=True)
    assert table.stamina(asha) == "might 2"


def test_a_change_of_type_moves_the_loss_to_the_other_track(table, asha):
    table.correct(table.hit(asha, 3), type="flush")
    assert (table.stamina(asha), table.poise(asha)) == ("might 4", "masque 1")


def test_the_same_correction_twice_changes_nothing_more(table, asha):
    hit = table.hit(asha, 5)
    table.correct(hit, amount=2)
    table.correct(hit, amount=2)
    assert table.stamina(asha) == "might 2"


def test_a_correction_can_make_a_character_fall(table, asha):
    hit = table.hit(asha, 5)
    table.hit(asha, 5)
    table.correct(hit, amount=7)
    assert table.questions(asha) == ["stay_in_fight"]


def test_taking_back_a_fall_returns_the_die_and_leaves_the_rest_to_the_gm(table, ogre):
    table.correct(table.hit(ogre, 20), amount=2)
    assert (table.stamina(ogre), table.status(ogre)) == ("might 2", ["knocked_out"])
    assert "stays until it is overridden" in table.log()


def test_a_correction_brings_back_a_mobs_members(table, soldiers):
    table.correct(table.hit(soldiers, 30), amount=9)
    assert (table.stamina(soldiers), table.status(soldiers)) == ("4 3", [])


def test_a_hit_on_several_is_corrected_for_one_or_all(table, asha, bram):
    hit = table.send("damage", targets=[asha, bram], amount=3, type="bashing")
    table.correct(hit, character=asha, amount=1)
    assert (table.stamina(asha), table.stamina(bram)) == ("might 3", "might 1")
    table.correct(hit, amount=2)
    assert table.stamina(asha) == table.stamina(bram) == "might 2"


def test_the_damage_of_an_end_can_be_corrected(table, asha, ogre):
    table.correct(table.end(asha, "strive", ogre, degrees=4), amount=1)
    assert table.stamina(ogre) == "might 2"


def test_a_hit_that_was_queued_or_sacrificed_cannot_be_corrected(table, asha, bram):
    averted = table.hit(asha, 2, "lethal")
    table.answer(asha, "sacrifice", dice=[1, 1])
    with pytest.raises(AgainstRules, match="sacrificed"):
        table.correct(averted, amount=1)
    table.hit(bram, 12, "flush")
    queued = table.hit(bram, 1)
    with pytest.raises(AgainstRules, match="bound up with a choice"):
        table.correct(queued, amount=2)


def test_the_dead_need_an_override(table, ogre):
    with pytest.raises(AgainstRules, match="Use an override"):
        table.correct(table.hit(ogre, 12, "lethal"), amount=1)


def test_only_a_standing_hit_can_be_corrected_and_only_into_a_sound_one(table, asha):
    with pytest.raises(NotFound):
        table.send("correct_hit", event=99)
    hit = table.hit(asha, 2)
    with pytest.raises(AgainstRules, match="no such hit"):
        table.correct(table.heal(asha, 1))
    with pytest.raises(AgainstRules, match=f"Correct #{hit} again"):
        table.correct(table.correct(hit, amount=3))
    with pytest.raises(Stale):
        table.correct(hit, undone=[asha])
    with pytest.raises(Invalid, match=r"^elemental"):
        table.correct(hit, type="flush", elemental=True)


def test_the_gm_can_let_a_blow_that_an_epic_character_ignored_count(table, asha):
    wyrm = table.add("Wyrm", "epic", resolve=9)
    table.correct(table.end(asha, "strive", wyrm), harms_epic=True)
    assert table.stamina(wyrm) == "3 5"
