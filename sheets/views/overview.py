"""A part of a game's overview that is too large for the live page, and is fetched when opened."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.views.decorators.http import require_safe

from rules.core.refusals import NotFound
from sheets.models import Seat
from sheets.seeing import SeatSight
from sheets.storage.tables import read_board
from sheets.views.access import is_htmx, seat_context, seated


@require_safe
@seated
def overview_part(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    game = seat.campaign.game
    try:
        part = get_template(f"games/{game.key}/overview/{name}.html")
    except TemplateDoesNotExist as error:
        raise NotFound("This game has no such page.") from error
    board = read_board(seat.campaign)
    html = part.render(
        {
            "game": game,
            "overview": game.overview(board.table, SeatSight.at(board, seat)),
            "is_gm": seat.is_gm,
            "query": request.GET,
            "in_table": is_htmx(request),
        }
    )
    if is_htmx(request):
        return HttpResponse(html)
    context = seat_context(seat) | {"name": name, "part": html}
    return render(request, "table/overview_part.html", context)
