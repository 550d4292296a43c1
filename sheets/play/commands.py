"""One write: lock, check the seat, look up the command id, load, apply, save, signal, commit."""

import secrets
from dataclasses import dataclass, replace
from random import SystemRandom
from typing import Any

from django.db.models import Q

from rules.core import parts
from rules.core.command import Bench, Command
from rules.core.dice import ServerDice
from rules.core.play import Outcome
from rules.core.refusals import AgainstRules, Invalid, NotAllowed, Refusal
from rules.core.table import Table
from rules.core.undo import Undo
from rules.core.wording import Who
from sheets import history, limits
from sheets.board import Board, take
from sheets.kept import Kept, keep
from sheets.locking import locked, publish
from sheets.models import Campaign, Event, Seat
from sheets.play.ledger import Ledger, Setting
from sheets.play.undo import Unwinding
from sheets.refusals import SeatGone, Unconfirmed
from sheets.seeing import SeatSight
from sheets.seeing.previews import Forecast, forecast
from sheets.statements import fetch
from sheets.stored import Stored, read_stored

DICE = ServerDice(SystemRandom())


@dataclass(frozen=True)
class Receipt:
    event: Event
    board: Board
    """The table once the command is in."""


def submit(seat: Seat, command: Command, *, ask_before_killing: bool = False) -> Receipt:
    """Apply a command for a seat, or raise a refusal worded for it. Returns after the commit."""
    with locked(seat.campaign_id) as campaign:
        stored, table = take(campaign, is_locked=True)
        _require_seated(stored, seat)
        if earlier := _sent_before(seat, command):
            return Receipt(earlier, Board(campaign, stored.seats, table))
        campaign.require_open()
        table = _widened(table, command, seat, stored)
        sight = SeatSight.at(Board(campaign, stored.seats, table), seat)
        event = Event(
            campaign=campaign,
            number=campaign.latest_event + 1,
            seat=seat,
            command_id=command.id or secrets.token_hex(8),
            action=command.action,
            command=_as_sent(command),
            recalls=command.recalls(),
            version=campaign.game.version,
            scene=table.scene,
        )
        try:
            if isinstance(command, Undo):
                Unwinding(Ledger(stored), sight, event).undo(command, table)
                stored = read_stored(campaign)
                after = stored.table()
            else:
                outcome = campaign.game.apply(table, command, DICE, sight.sender())
                _require_room(campaign, table, outcome.table)
                if ask_before_killing:
                    _ask_before_killing(outcome)
                _record(Ledger(stored), event, command, table, outcome)
                after = outcome.table
        except Refusal as refusal:
            refusal.address(sight)
            raise
        campaign.latest_event = event.number
        after = replace(after, event=event.number, shared=dict(sorted(after.shared.items())))
        kept = Kept(stored, after, event)
        # First, so that it is there when the pages are told.
        keep(kept)
        publish(campaign, "latest_event")
    return Receipt(event, Board.of(kept))


def preview(seat: Seat, command: Command) -> list[Forecast]:
    """What `submit` would do to each character, up to the first roll. Stores nothing."""
    if isinstance(command, Undo):
        raise Invalid("action: an undo has no preview")
    stored, table = take(Campaign.objects.get(pk=seat.campaign_id), is_locked=False)
    _require_seated(stored, seat)
    board = Board(stored.campaign, stored.seats, _widened(table, command, seat, stored))
    sight = SeatSight.at(board, seat)
    try:
        outcome = board.game.preview(board.table, command, sight.sender())
    except Refusal as refusal:
        refusal.address(sight)
        raise
    return forecast(board, seat, command, outcome)


def _require_seated(stored: Stored, seat: Seat) -> None:
    if not seat.is_among(stored.seats):
        raise SeatGone
    if not (seat.is_gm or seat.is_player):
        raise NotAllowed("A watch link can only watch.")


def _as_sent(command: Command) -> dict[str, Any]:
    return command.model_dump(mode="json", exclude_unset=True, exclude={"id"})


def _sent_before(seat: Seat, command: Command) -> Event | None:
    earlier = fetch(Event, seat=seat.pk, command_id=command.id) if command.id else None
    if earlier and earlier.command != _as_sent(command):
        raise Invalid("id: this seat has already used it for a different command")
    return earlier


def _widened(
    table: Table[Any, Any], command: Command, seat: Seat, stored: Stored
) -> Table[Any, Any]:
    """The table with as much of the bench and of history as the command needs."""
    named = {character for _, _, character in command.references()}
    number = command.recalls()
    recalled = history.recall(stored.campaign, number) if number and seat.is_gm else None
    stored.read_named(named | set(recalled.after if recalled else ()))
    names_the_bench = any(not row.at_table for row in stored.characters.values())
    if command.bench is Bench.ALL or (command.bench is Bench.BESIDE and names_the_bench):
        stored.read_characters(Q(presence="benched"))
    elif command.bench is Bench.TOUCHED:
        stored.read_characters(Q(state_set_by__gte=stored.set_by[parts.SCENE], presence="benched"))
    if group := command.benched_group():
        stored.read_characters(Q(group=group))
    if len(stored.characters) > len(table.characters):
        table = stored.table()
    return replace(table, seed=secrets.token_hex(8), recalled=recalled)


def _require_room(campaign: Campaign, before: Table[Any, Any], after: Table[Any, Any]) -> None:
    added, most = len(after.characters) - len(before.characters), limits.MOST_CHARACTERS
    if added and campaign.characters.filter(is_removed=False).count() + added > most:
        raise AgainstRules("A campaign holds at most {most} characters.", most=most)


def _ask_before_killing(outcome: Outcome[Any, Any]) -> None:
    for character in outcome.killed:
        if not outcome.rolled and outcome.table.characters[character].is_player_character:
            raise Unconfirmed("This kills {who} outright.", who=Who(character))


def _record(
    ledger: Ledger,
    event: Event,
    command: Command,
    before: Table[Any, Any],
    outcome: Outcome[Any, Any],
) -> None:
    event.dice = list(outcome.rolled)
    event.answers = outcome.answers
    event.killed = bool(outcome.killed)
    event.by_hand = outcome.by_hand
    changes = parts.changes(event.campaign.game, before, outcome.table)
    settings = {part: Setting(change.after, event.number) for part, change in changes.items()}
    named = [character for _, _, character in command.references()]
    ledger.write(event, outcome.facts, settings, dict.fromkeys(named, "full"))
