"""The Truth die, which under the house rule `truth` says which side has the next call."""

from typing import Literal

from rules.core.model import Model
from rules.twe.conflict import facts
from rules.twe.conflict.call import open_call
from rules.twe.effects import is_hidden
from rules.twe.sheet import Figure, Table

NextSide = Literal["gm", "players"]
SIDES: dict[NextSide, str] = {"gm": "the GM", "players": "a player"}
HIGHEST_FOR_THE_GM = 3
RULE = "Truth gives the next call to the GM on 1 to 3, and to a player on 4 to 6."


class Truth(Model):
    """One part for each roller, so that undoing one's roll leaves the others'."""

    character: str
    side: NextSide
    event: int


def side_for(face: int) -> NextSide:
    return "gm" if face <= HIGHEST_FOR_THE_GM else "players"


def truth_counts(table: Table, roller: str) -> bool:
    is_running = open_call(table) is not None
    return table.house_rules.truth == "call" and is_running and not is_hidden(table, roller)


def count_truth(who: Figure, face: int) -> None:
    play, side = who.play, side_for(face)
    if truth_counts(play.table, who.id):
        play.shared[f"truth:{who.id}"] = Truth(character=who.id, side=side, event=play.event)
        who.tell(facts.TRUTH, side=SIDES[side])


def latest_truth(table: Table) -> Truth | None:
    """Of the rolls since the players last saw the call pass."""
    call = open_call(table)
    if call is None or table.house_rules.truth != "call":
        return None
    rolled = [each for each in table.shared.values() if isinstance(each, Truth)]
    fresh = [each for each in rolled if each.event > call.since]
    return max(fresh, key=lambda each: each.event, default=None)
