"""Passing the call. A hidden character's turn moves nothing that the players can see."""

from typing import Literal

from pydantic import Field

from rules.core.command import Command, Named
from rules.core.extras.time import begin_turn, end_turn
from rules.core.refusals import AgainstRules
from rules.twe.conflict import facts
from rules.twe.conflict.call import (
    CALL,
    Call,
    LastSeen,
    Tick,
    callable_characters,
    count_down_force,
    current,
    has_acted,
    is_ticked,
    open_call,
    tick,
)
from rules.twe.conflict.limits import require_present
from rules.twe.conflict.truth import latest_truth
from rules.twe.effects import is_hidden
from rules.twe.sheet import Play, Table


class PassCall(Command):
    """Pass the call. A new round begins once everyone has had one."""

    label = "Next"

    action: Literal["pass_call"] = "pass_call"
    character: Named | None = Field(None, title="To")
    """Left out, it goes to the first who has not acted this round, on the side that Truth gave."""

    def resolve(self, play: Play) -> None:
        table = play.table
        require_present(table, self.character)
        call = current(table)
        if call and self.character and self.character == call.character:
            play[self.character].tell(facts.KEEPS_CALL)
            return
        called = self.character or next_to_call(table)
        if called is None:
            raise AgainstRules("Nobody in the scene can take the call.")
        if is_hidden(table, called):
            _pass_unseen(play, called)
        else:
            _pass_openly(play, called)
        play[called].tell(facts.CALLED)
        count_down_force(play[called])
        begin_turn(play[called])


def next_to_call(table: Table) -> str | None:
    able = callable_characters(table)
    due = _yet_to_act(table) or [each.id for each in able]
    truth, seen, call = latest_truth(table), open_call(table), current(table)
    if truth and seen and call:
        # One Truth gives the hidden one call. The players still expect a foe whom they can see.
        hidden_due = due if truth.event > call.unseen_since else []
        side = [
            each.id
            for each in able
            if each.is_player_character == (truth.side == "players")
            and (each.id in hidden_due or not is_hidden(table, each.id))
        ]
        just_played = (truth.character, seen.character)
        due = sorted(side, key=lambda each: (each not in due, each in just_played)) or due
    return next(iter(due), None)


def _yet_to_act(table: Table) -> list[str]:
    call = current(table)
    return [
        each.id
        for each in callable_characters(table)
        if not (call and call.character == each.id) and not has_acted(table, each.id)
    ]


def _pass_unseen(play: Play, called: str) -> None:
    table = play.table
    call, seen = current(table), open_call(table)
    last_seen = LastSeen(round=0, character=None)
    if seen:
        last_seen = LastSeen(round=seen.round, character=seen.character)
    _tick_holders(play, but=last_seen.character)
    play.shared[CALL] = Call(
        round=call.round + (not _yet_to_act(table)) if call else 1,
        character=called,
        seen=last_seen,
        since=call.since if call else 0,
        unseen_since=play.event,
    )


def _pass_openly(play: Play, called: str) -> None:
    seen = open_call(play.table)
    _tick_holders(play)
    table, number = play.table, 1
    if seen:
        known = [each.id for each in callable_characters(table) if not is_hidden(table, each.id)]
        number = seen.round + all(is_ticked(table, each, seen.round) for each in known)
    # Only the players' count of rounds stands, so the hidden may have run ahead of it.
    for each in table.shared.values():
        if isinstance(each, Tick) and each.round > number:
            tick(play, each.character, number)
    if not seen or number != seen.round:
        play.tell(facts.ROUND, number=number)
    play.shared[CALL] = Call(round=number, character=called, since=play.event)


def _tick_holders(play: Play, but: str | None = None) -> None:
    """Whoever has the call, and whoever the players last saw with it."""
    call = current(play.table)
    for holder in (call.seen, call) if call else ():
        if holder and holder.character and holder.character != but:
            tick(play, holder.character, holder.round)
            if holder.character in play.characters:
                end_turn(play[holder.character])
