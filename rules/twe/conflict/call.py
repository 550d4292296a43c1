"""Whose turn it is, and who has had theirs."""

from typing import Literal

from pydantic import Field

from rules.core.command import Command, Named
from rules.core.model import Model
from rules.core.refusals import AgainstRules
from rules.twe.conflict import facts
from rules.twe.conflict.limits import require_present
from rules.twe.effects import end, standing
from rules.twe.sheet import Character, Figure, Play, Table

CALL = "call"


class Call(Model):
    round: int
    character: str | None


class Tick(Model):
    """One part for each character, so that undoing one's action leaves the others' ticks."""

    character: str
    round: int


def current(table: Table) -> Call | None:
    call = table.shared.get(CALL)
    return call if isinstance(call, Call) else None


def has_acted(table: Table, character: str) -> bool:
    call = current(table)
    return call is not None and table.shared.get(f"tick:{character}") == Tick(
        character=character, round=call.round
    )


def callable_characters(table: Table) -> list[Character]:
    return [each for each in table.in_play if not (each.sheet.gone or each.sheet.knocked_out)]


def tick(play: Play, character: str) -> None:
    if call := current(play.table):
        play.shared[f"tick:{character}"] = Tick(character=character, round=call.round)


def leave_the_call(who: Figure) -> None:
    who.play.shared.pop(f"tick:{who.id}", None)
    call = current(who.play.table)
    if call and call.character == who.id:
        who.play.shared[CALL] = call.but(character=None)


class PassCall(Command):
    """Pass the call. A new round begins once everyone has had one."""

    label = "Next"

    action: Literal["pass_call"] = "pass_call"
    character: Named | None = Field(None, title="To")
    """Left out, it goes to the first who has not acted this round."""

    def resolve(self, play: Play) -> None:
        require_present(play.table, self.character)
        call = current(play.table)
        if call and call.character:
            tick(play, call.character)
        able = [each.id for each in callable_characters(play.table)]
        waiting = [each for each in able if not has_acted(play.table, each)]
        called = self.character or next(iter(waiting or able), None)
        if called is None:
            raise AgainstRules("Nobody in the scene can take the call.")
        number = call.round + (not waiting) if call else 1
        if not call or number != call.round:
            play.tell(facts.ROUND, number=number)
        play.shared[CALL] = Call(round=number, character=called)
        play[called].tell(facts.CALLED)
        _count_down_force(play[called])


def _count_down_force(who: Figure) -> None:
    for effect in standing(who.play.table, "force", on=who.id):
        if effect.calls_left > 1:
            who.play.shared[effect.key] = effect.but(calls_left=effect.calls_left - 1)
        else:
            end(who.play, [effect])
