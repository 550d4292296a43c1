"""The HTML that brings one open page up to date, whether it came by socket or by polling."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from django.db.models import Q
from django.template.loader import render_to_string

from sheets.board import Board, read_board
from sheets.live.regions import Region, differing, shells
from sheets.models import Campaign, Event, Seat
from sheets.seeing import SeatSight
from sheets.seeing.log import entries, entries_before
from sheets.seeing.page import page_context

LOG_LENGTH = 30
LONGEST_CATCH_UP = 200


@dataclass(slots=True)
class Page:
    """What one browser tab is showing."""

    seat: Seat
    focus: str | None
    event: int
    revision: int
    shown: dict[str, int] = field(default_factory=dict)

    @classmethod
    def described_by(cls, seat: Seat, query: Mapping[str, object]) -> Self:
        def number(name: str) -> int:
            text = str(query.get(name, ""))
            return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else -1

        focus = str(query.get("character", ""))
        return cls(seat, focus if focus.isalnum() else None, number("event"), number("revision"))


def board_for(campaign: Campaign, pages: Sequence[Page]) -> Board:
    focused = {page.focus for page in pages if page.focus}
    return read_board(campaign, Q(public_id__in=focused) if focused else None)


def updates(campaign: Campaign, pages: Sequence[Page]) -> list[str | None]:
    """For each page its HTML (empty if it is current), or None if its seat is gone."""
    board = board_for(campaign, pages)
    latest = board.campaign.latest_event
    since = max(min(page.event for page in pages), latest - LONGEST_CATCH_UP)
    recent = board.campaign.events.filter(number__gt=since, number__lte=latest)
    events = list(recent.select_related("seat").order_by("-number")) if since < latest else []
    seated = {seat.pk: seat.link_version for seat in board.seats if not seat.is_revoked}
    return [
        _update(board, page, events) if seated.get(page.seat.pk) == page.seat.link_version else None
        for page in pages
    ]


def _update(board: Board, page: Page, events: list[Event]) -> str:
    campaign, sight = board.campaign, SeatSight.at(board, page.seat)
    regions: list[Region] = []
    render_to_string(
        "table/live.html", page_context(board, sight, page.focus) | {"regions": regions}
    )
    swaps, is_first = [], not page.shown
    if page.revision != campaign.revision:
        swaps += [
            _swap(each.id, "outerMorph", each.html) for each in differing(regions, page.shown)
        ]
        swaps += _log_swaps(campaign, sight, page.event, events)
    page.shown, page.event, page.revision = (
        shells(regions),
        campaign.latest_event,
        campaign.revision,
    )
    if swaps or is_first:
        swaps.append(_swap("cursor", "outerHTML", _partial("cursor", campaign=campaign)))
    return "".join(swaps)


def _log_swaps(
    campaign: Campaign, sight: SeatSight, since: int, events: list[Event]
) -> Iterator[str]:
    new = [event for event in events if event.number > since]
    if len(new) != campaign.latest_event - since or any(event.rewords for event in new):
        length = max(LOG_LENGTH, len(new))
        log, more = entries_before(sight, campaign.latest_event + 1, length)
        yield _swap(
            "log", "innerMorph", _partial("entries", log=log, more=more, game=campaign.game)
        )
    elif log := entries(sight, new):
        yield _swap("log", "afterbegin", _partial("entries", log=log, game=campaign.game))


def _partial(name: str, **context: object) -> str:
    return render_to_string(f"table/log.html#{name}", context)


def _swap(target: str, how: str, html: str) -> str:
    return f'<hx-partial id="{target}" hx-swap="{how}">{html}</hx-partial>'
