"""Whose turn it is, who has had theirs, and how much of that the players know."""

from dataclasses import replace

from rules.core.extras.time import take_turn
from rules.core.model import Model
from rules.core.sight import Sight
from rules.twe.effects import end, is_hidden, standing
from rules.twe.sheet import Character, Figure, Play, Table

CALL = "call"


class LastSeen(Model):
    """The call as the players last saw it."""

    round: int
    """0 if they have not seen it begin."""
    character: str | None


class Call(Model):
    round: int
    character: str | None
    seen: LastSeen | None = None
    """Set when it passes to somebody hidden, until it passes to somebody who is not."""
    since: int = 0
    """The event in which the players last saw it pass."""
    unseen_since: int = 0
    """The event in which it passed to somebody hidden, while `seen` is set."""


class Tick(Model):
    """One part for each character, so that undoing one's action leaves the others' ticks."""

    character: str
    round: int


def current(table: Table) -> Call | None:
    call = table.shared.get(CALL)
    return call if isinstance(call, Call) else None


def open_call(table: Table) -> Call | None:
    """The call as it would stand if no hidden character had been given it."""
    call = current(table)
    if not (call and call.seen) or (call.character and not is_hidden(table, call.character)):
        return call
    if not call.seen.round:
        return None
    return Call(round=call.seen.round, character=call.seen.character, since=call.since)


def call_for(table: Table, character: str) -> Call | None:
    """The call that a character's actions count in."""
    return current(table) if is_hidden(table, character) else open_call(table)


def as_seen(table: Table, sight: Sight) -> Table:
    """The table, with the call where this reader last saw it."""
    call = current(table)
    if not call or sight.is_gm or (call.character and sight.level(call.character) != "hidden"):
        return table
    shared = {key: each for key, each in table.shared.items() if key != CALL}
    seen = open_call(table)
    return replace(table, shared={**shared, CALL: seen} if seen else shared)


def is_ticked(table: Table, character: str, round: int) -> bool:
    return table.shared.get(f"tick:{character}") == Tick(character=character, round=round)


def has_acted(table: Table, character: str) -> bool:
    call = current(table)
    if call is None:
        return False
    # Whoever had the call before somebody hidden is ticked only once the players see it pass.
    passed_on = call.seen == LastSeen(round=call.round, character=character)
    return passed_on or is_ticked(table, character, call.round)


def takes_calls(character: Character) -> bool:
    sheet = character.sheet
    return not (sheet.gone or sheet.knocked_out or sheet.forced == "flee")


def callable_characters(table: Table) -> list[Character]:
    return [each for each in table.in_play if takes_calls(each)]


def tick(play: Play, character: str, round: int) -> None:
    play.shared[f"tick:{character}"] = Tick(character=character, round=round)


def count_action(who: Figure) -> None:
    """With no call running, each action stands for a call."""
    if call := call_for(who.play.table, who.id):
        tick(who.play, who.id, call.round)
    else:
        count_down_force(who)
        take_turn(who)


def count_down_force(who: Figure) -> None:
    for effect in standing(who.play.table, "force", on=who.id):
        if effect.calls_left > 1:
            who.play.shared[effect.key] = effect.but(calls_left=effect.calls_left - 1)
        else:
            end(who.play, [effect])


def leave_the_call(who: Figure) -> None:
    who.play.shared.pop(f"tick:{who.id}", None)
    # Players saw that Truth rolled, and its going would tell them that somebody hidden had left.
    if who.profile.visibility != "hidden":
        who.play.shared.pop(f"truth:{who.id}", None)
    call = current(who.play.table)
    if call and call.character == who.id:
        who.play.shared[CALL] = call.but(character=None)
    elif call and call.seen and call.seen.character == who.id:
        who.play.shared[CALL] = call.but(seen=call.seen.but(character=None))
