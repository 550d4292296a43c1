"""A campaign's table as it is stored now, unfiltered. Nothing shows it but through `seeing`."""

import threading
from collections.abc import Iterable, Set
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cachetools import TTLCache
from django.db.models import Q

from rules.core import parts
from rules.core.games import Game
from rules.core.table import Profile, Table
from sheets.models import Campaign, Character, Event, Part, Seat
from sheets.models.injury import HARMS, STANDING


@dataclass
class Stored:
    """Parts as read from their rows, with the number of the event that each names."""

    campaign: Campaign
    seats: list[Seat]
    values: dict[str, Any] = field(default_factory=dict)
    set_by: dict[str, int] = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)

    def read_parts(self, which: Q) -> None:
        rows = Part.objects.filter(which, campaign=self.campaign)
        for name, value, set_by in rows.values_list("name", "value", "set_by"):
            self.values[name], self.set_by[name] = value, set_by

    def read_characters(self, which: Q) -> None:
        rows = {
            row.pk: row
            for row in Character.objects.filter(which, campaign=self.campaign)
            if row.public_id not in self.characters
        }
        injuries = _standing_injuries(rows)
        owners: dict[int | None, str] = {seat.pk: seat.public_id for seat in self.seats}
        for row in rows.values():
            self.characters[row.public_id] = row
            values = {name: getattr(row, name) for name in Profile.model_fields if name != "owner"}
            values["owner"] = owners.get(row.owner_id)
            values[parts.STATE] = {**row.state, "kind": row.kind, **injuries[row.pk]}
            for name, value in values.items():
                part = parts.character_part(row.public_id, name)
                self.values[part] = None if row.is_removed else value
                self.set_by[part] = row.set_by.get(name, 0)

    def read_named(self, characters: Iterable[str]) -> None:
        if missing := set(characters) - self.characters.keys():
            self.read_characters(Q(public_id__in=missing))

    def table(self, **context: Any) -> Table[Any, Any]:
        oldest_first = sorted(self.characters.values(), key=lambda row: row.pk)
        order = dict.fromkeys(parts.character_part(row.public_id) for row in oldest_first)
        return parts.read_table(
            self.campaign.game,
            order | self.values,
            event=self.campaign.latest_event,
            players={s.public_id: s.name for s in self.seats if s.is_player and not s.is_revoked},
            portraits={row.public_id: row.portrait for row in oldest_first if row.portrait},
            **context,
        )


@dataclass(frozen=True)
class Board:
    campaign: Campaign
    seats: list[Seat]
    table: Table[Any, Any]
    last_event: Event | None = None
    """The latest event, if this process has just written it."""

    @property
    def game(self) -> Game:
        return self.campaign.game


class Kept(NamedTuple):
    board: Board
    stored: Stored | None
    """None once a writer has taken it."""


# What this process last wrote, for the tables in play. It is used only while the campaign's row
# still shows that write, so a change by any other process makes it a miss, never a stale read.
_kept: TTLCache[int, Kept] = TTLCache(maxsize=500, ttl=600)
_kept_lock = threading.Lock()


def keep(board: Board, stored: Stored) -> None:
    """Spare the next reader and writer their queries. Call it once the write has committed."""
    if all(row.at_table for row in stored.characters.values()):
        with _kept_lock:
            _kept[board.campaign.pk] = Kept(board, stored)


def take(campaign: Campaign) -> tuple[Stored, Table[Any, Any]]:
    """For the writer that holds the campaign's lock. What it changes is lost unless it is kept."""
    kept = _kept_for(campaign)
    if kept is None or kept.stored is None:
        stored = read_stored(campaign)
        return stored, stored.table()
    with _kept_lock:
        _kept[campaign.pk] = Kept(kept.board, None)
    return replace(kept.stored, campaign=campaign), kept.board.table


def _kept_for(campaign: Campaign) -> Kept | None:
    with _kept_lock:
        kept = _kept.get(campaign.pk)
    then = kept and (kept.board.campaign.revision, kept.board.campaign.changed_at)
    return kept if then == (campaign.revision, campaign.changed_at) else None


def read_stored(campaign: Campaign) -> Stored:
    """Everything at the table. The cost does not grow with history or the bench."""
    stored = Stored(campaign, list(campaign.seats.all()))
    stored.read_parts(Q(value__isnull=False))
    stored.read_characters(Q(at_table=True))
    return stored


def read_board(campaign: Campaign, also: Q | None = None) -> Board:
    """The table at one revision, with any benched characters that `also` selects."""
    if also is None and (kept := _kept_for(campaign)):
        return kept.board
    for _ in range(5):
        stored = read_stored(campaign)
        if also is not None:
            stored.read_characters(also)
        # Readers take no lock, so a write may have landed between two of the queries above.
        latest = Campaign.objects.get(pk=campaign.pk)
        if latest.revision == campaign.revision:
            break
        campaign = latest
    return Board(stored.campaign, stored.seats, stored.table())


def board_with(campaign: Campaign, characters: Set[str]) -> Board:
    """The table with these characters, who are looked for on the bench only if need be."""
    kept = _kept_for(campaign)
    if kept and characters <= kept.board.table.characters.keys():
        return kept.board
    return read_board(campaign, Q(public_id__in=characters) if characters else None)


def _standing_injuries(characters: Iterable[int]) -> dict[int, dict[str, list[dict[str, Any]]]]:
    injuries: dict[int, dict[str, list[dict[str, Any]]]] = {
        character: {harm: [] for harm in HARMS} for character in characters
    }
    for harm, model in HARMS.items():
        rows = model.objects.filter(STANDING, character__in=list(injuries)).order_by("pk")
        for character, id_, key, dice, detail in rows.values_list(
            "character", "public_id", "kind", "dice", "detail"
        ):
            injuries[character][harm].append(
                {"id": id_, "key": key, "dice": dice, "detail": detail}
            )
    return injuries
