"""Links for a seat's other devices, and the GM's say over who sits at the table."""

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_POST, require_safe

from sheets.models import Seat
from sheets.seats import cookies, links, seating
from sheets.views.access import gm_only, is_htmx, seat_context, seated


@require_safe
@seated
def seats(request: HttpRequest, seat: Seat) -> HttpResponse:
    own = links.personal_link(request, seat)
    context = seat_context(seat) | {
        "own_link": own,
        "own_code": _qr_code(own, "QR code of your personal link"),
    }
    if seat.is_gm:
        invite = links.invite_link(request, seat.campaign)
        others = seat.campaign.seats.active().exclude(pk=seat.pk)
        shown = [(other, links.personal_link(request, other)) for other in others]
        context |= {
            "invite": invite,
            "invite_code": _qr_code(invite, "QR code of the invite"),
            "works_only_here": links.works_only_here(invite),
            "players": [pair for pair in shown if pair[0].is_player],
            "watchers": [pair for pair in shown if not pair[0].is_player],
        }
    return render(request, "seats.html", context)


@require_POST
@gm_only
def replace_invite(request: HttpRequest, seat: Seat) -> HttpResponse:
    seating.replace_invite(seat.campaign)
    return _back(seat)


@require_POST
@gm_only
def add_watcher(request: HttpRequest, seat: Seat) -> HttpResponse:
    seating.join(seat.campaign, "Watch link", Seat.Role.WATCHER)
    return _back(seat)


@require_POST
@gm_only
def revoke(request: HttpRequest, seat: Seat, other: str) -> HttpResponse:
    seating.revoke(seating.seat_at(seat.campaign, other))
    return _back(seat)


@require_POST
@gm_only
def replace_link(request: HttpRequest, seat: Seat, other: str) -> HttpResponse:
    replaced = seating.seat_at(seat.campaign, other)
    seating.replace_link(replaced)
    response = _back(seat)
    if replaced == seat:
        cookies.admit(response, replaced)
    return response


@require_POST
@gm_only
def decide_rejoin(request: HttpRequest, seat: Seat, rejoin: str) -> HttpResponse:
    seating.decide_rejoin(seat.campaign, rejoin, approve="approve" in request.POST)
    return HttpResponse(status=204) if is_htmx(request) else redirect(seat)


def _back(seat: Seat) -> HttpResponse:
    return redirect("seats", seat.campaign.public_id, seat.public_id)


def _qr_code(link: str, title: str) -> SafeString:
    code = segno.make(link, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", title=title, svgclass="qr"))
