"""The HTML that brings one open page up to date, whether it came by socket or by polling."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

from django.db.models import Q
from django.template.loader import render_to_string

from sheets.board import Board, read_board
from sheets.live.regions import Region, Trace, differing, traces
from sheets.memo import Memo
from sheets.models import Campaign, Event, Seat
from sheets.seeing.log import entries, entries_before
from sheets.seeing.page import Pages

LOG_LENGTH = 30
LONGEST_CATCH_UP = 200


@dataclass(slots=True)
class Page:
    """What one browser tab is showing."""

    seat: Seat
    focus: str | None
    event: int
    revision: int
    shown: tuple[Trace, ...] = ()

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


def updates(campaign: Campaign, pages: Sequence[Page], memo: Memo) -> list[str | None]:
    """For each page its HTML (empty if it is current), or None if its seat is gone."""
    board = board_for(campaign, pages)
    since = min(page.event if memo.as_of is None else min(page.event, memo.as_of) for page in pages)
    events = _events(board, since)
    if _must_reword(board, since, events):
        # A name or a visibility may have changed off the table, where no comparison would see it.
        memo.clear()
    memo.as_of = board.campaign.latest_event
    seen = Pages(board, memo)
    seated = {seat.pk: seat.link_version for seat in board.seats if not seat.is_revoked}
    return [
        _update(seen, page, events) if seated.get(page.seat.pk) == page.seat.link_version else None
        for page in pages
    ]


def _events(board: Board, since: int) -> list[Event]:
    """Those after `since`, newest first."""
    latest = board.campaign.latest_event
    if since >= latest:
        return []
    if since == latest - 1 and board.last_event:
        return [board.last_event]
    numbers = (max(since, latest - LONGEST_CATCH_UP) + 1, latest)
    recent = board.campaign.events.filter(number__range=numbers)
    return list(recent.select_related("seat").order_by("-number"))


def _must_reword(board: Board, since: int, new: list[Event]) -> bool:
    return len(new) != board.campaign.latest_event - since or any(event.rewords for event in new)


def _update(seen: Pages, page: Page, events: list[Event]) -> str:
    campaign = seen.board.campaign
    regions: list[Region] = []
    context = seen.context(page.seat, page.focus) | {"regions": regions, "memo": seen.memo}
    render_to_string("table/live.html", context)
    swaps, is_first = [], not page.shown
    if page.revision != campaign.revision:
        swaps += [_swap(r.id, "outerMorph", r.html) for r in differing(regions, page.shown)]
        swaps += _log_swaps(seen, page, [event for event in events if event.number > page.event])
    page.shown = traces(regions)
    page.event, page.revision = campaign.latest_event, campaign.revision
    if swaps or is_first:
        cursor = seen.memo.keep("cursor", seen.now, lambda: _partial("cursor", campaign=campaign))
        swaps.append(_swap("cursor", "outerHTML", cursor))
    return "".join(swaps)


def _log_swaps(seen: Pages, page: Page, new: list[Event]) -> Iterator[str]:
    board, sight = seen.board, seen.sight(page.seat)
    if _must_reword(board, page.event, new):
        length = max(LOG_LENGTH, len(new))
        log, more = entries_before(sight, board.campaign.latest_event + 1, length)
        yield _swap("log", "innerMorph", _partial("entries", log=log, more=more, game=board.game))
    elif log := entries(sight, new):
        render = partial(_partial, "entries", log=log, game=board.game)
        yield _swap("log", "afterbegin", seen.memo.keep(("log", log[0].about_me), log, render))


def _partial(name: str, **context: object) -> str:
    return render_to_string(f"table/log.html#{name}", context)


def _swap(target: str, how: str, html: str) -> str:
    return f'<hx-partial id="{target}" hx-swap="{how}">{html}</hx-partial>'
