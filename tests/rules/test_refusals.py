import pytest

from rules.core.games import game
from rules.core.refusals import Fault, Invalid, Stale


def test_a_refusal_has_its_field_and_a_plain_sentence_apart_from_the_apis_message():
    refusal = Invalid.at("dice", "a d{sides} cannot show {face}", sides=6, face=7)
    [fault] = refusal.faults
    assert (refusal.field, fault.sentence) == ("dice", "A d6 cannot show 7.")
    assert str(refusal) == "dice: a d6 cannot show 7"


def test_a_refusal_of_the_whole_command_has_no_field():
    refusal = Stale("Too late: {why}.", why="it moved")
    assert refusal.faults == [Fault(None, "Too late: it moved.")]
    assert str(refusal) == refusal.faults[0].sentence == "Too late: it moved."


def test_each_bad_field_is_a_fault_and_an_unfilled_one_says_so():
    with pytest.raises(Invalid) as refused:
        game("twe").parse({"action": "damage", "targets": [], "amount": 0})
    missing = {fault.field: fault.is_missing for fault in refused.value.faults}
    assert missing == {"targets": True, "amount": False, "type": True}
    assert str(refused.value).endswith("; type: field required")
