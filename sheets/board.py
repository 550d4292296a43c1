"""A campaign's table as it is stored now, unfiltered. Nothing shows it but through `seeing`."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Any, Self

from django.db.models import Q

from rules.core.games import Game
from rules.core.table import Table
from sheets.kept import Kept, keep, kept_for
from sheets.models import Campaign, Event, Seat
from sheets.stored import Stored, read_stored


@dataclass(frozen=True)
class Board:
    campaign: Campaign
    seats: list[Seat]
    table: Table[Any, Any]
    last_event: Event | None = None
    """The latest event, if it came without a query of its own."""

    @classmethod
    def of(cls, kept: Kept) -> Self:
        return cls(kept.stored.campaign, kept.stored.seats, kept.table, kept.last_event)

    @property
    def game(self) -> Game:
        return self.campaign.game


def take(campaign: Campaign, *, is_locked: bool) -> tuple[Stored, Table[Any, Any]]:
    """A table of the caller's own, to widen or to change."""
    kept = kept_for(campaign) or _read(campaign, None, is_locked=is_locked)
    return kept.stored.copy(campaign if is_locked else kept.stored.campaign), kept.table


def read_board(campaign: Campaign, also: Q | None = None) -> Board:
    """The table at one revision, with any benched characters that `also` selects."""
    return Board.of((also is None and kept_for(campaign)) or _read(campaign, also))


def board_with(campaign: Campaign, characters: Set[str], *, in_play: bool = False) -> Board:
    """The table with these characters, who are looked for on the bench only if need be.

    One that is `in_play` is kept, as it will soon be wanted again.
    """
    kept = kept_for(campaign)
    if kept is None or not characters <= kept.table.characters.keys():
        kept = _read(campaign, Q(public_id__in=characters) if characters else None)
        if in_play and kept.stored.campaign is campaign:
            keep(kept)
    return Board.of(kept)


def _read(campaign: Campaign, also: Q | None, *, is_locked: bool = False) -> Kept:
    for _ in range(5):
        stored = read_stored(campaign)
        if also is not None:
            stored.read_characters(also)
        # Readers take no lock, so a write may have landed between two of the queries above.
        latest = campaign if is_locked else Campaign.objects.get(pk=campaign.pk)
        if latest.revision == campaign.revision:
            break
        campaign = latest
    return Kept(stored, stored.table())
