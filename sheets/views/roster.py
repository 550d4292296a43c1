"""Bringing characters in: many from a spreadsheet, or one from an export."""

import secrets
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.core.refusals import Invalid, NotFound
from sheets import limits, play
from sheets.models import Seat
from sheets.play.imports import AddRoster
from sheets.refusals import STATUS, TooLarge
from sheets.storage.board import Board
from sheets.storage.tables import read_board
from sheets.transfer import character_files, downloads
from sheets.transfer.files import read_whole
from sheets.transfer.roster.columns import columns_of, expected, heading_of
from sheets.transfer.roster.parser import Roster, read_roster
from sheets.views.access import gm_only, seat_context
from sheets.views.uploads import uploaded


@require_http_methods(["GET", "HEAD", "POST"])
@gm_only
def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Posting a file or rows shows a preview, and adds nobody."""
    if request.method != "POST":
        return _page(request, seat)
    board = read_board(seat.campaign)
    try:
        source: bytes | str = request.POST.get("rows", "")
        if "file" in request.FILES or not source.strip():
            source = read_whole(uploaded(request), limits.ROSTER_BYTES)
        read = read_roster(board, source)
        if read.faults:
            return _page(request, seat, 400, faults=read.faults)
        return _page(request, seat, preview=_preview(board, read))
    except (Invalid, TooLarge) as refusal:
        return _page(request, seat, STATUS[refusal.code], faults=[str(refusal)])


def _preview(board: Board, read: Roster) -> dict[str, Any]:
    # The id makes a second press of the button add nobody.
    command = AddRoster(action="add_roster", id=secrets.token_hex(8), characters=read.characters)
    posted = command.model_dump_json(exclude_unset=True)
    if len(posted.encode()) > 0.9 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise TooLarge.at("file", "it holds too much text to add at once. Split it in two")
    columns = [each for each in read.columns if any(each.path in row for row in read.rows.values())]
    columns.sort(key=lambda column: column.path != "name")
    shown = [
        row | {"owner": board.table.players.get(row.get("owner", ""))} for row in read.rows.values()
    ]
    return {
        "headings": [heading_of(column) for column in columns],
        "rows": [[row.get(column.path) for column in columns] for row in shown],
        "remarks": read.remarks,
        "command": posted,
    }


@require_POST
@gm_only
def add_roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    command = AddRoster.parse(request.POST.get("command", ""))
    play.submit(seat, command)
    return redirect(seat)


@require_safe
@gm_only
def template(request: HttpRequest, seat: Seat) -> HttpResponse:
    return downloads.template_file(seat.campaign.game)


@require_safe
@gm_only
def present(request: HttpRequest, seat: Seat) -> HttpResponse:
    return downloads.roster_file(seat)


@require_POST
@gm_only
def import_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    owner, press = request.POST.get("owner") or None, request.POST.get("press") or None
    try:
        content = read_whole(uploaded(request), limits.CHARACTER_BYTES)
        receipt = character_files.import_character(seat, content, owner, press)
    except (Invalid, NotFound, TooLarge) as refusal:
        return _page(request, seat, STATUS[refusal.code], not_imported=str(refusal))
    return redirect(f"{seat.get_absolute_url()}?character={receipt.event.changed[0]}")


def _page(request: HttpRequest, seat: Seat, status: int = 200, **more: object) -> HttpResponse:
    context = seat_context(seat) | {
        "columns": [(heading_of(each), expected(each)) for each in columns_of(seat.campaign.game)],
        "players": seat.campaign.seats.active().players(),
        "pasted": request.POST.get("rows", ""),
        "press": secrets.token_hex(8),
    }
    return render(request, "archive/roster.html", context | more, status=status)
