"""The GM starts and ends game sessions, and writes about them and about scenes."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from rules.core.model import Label, Model, Prose
from rules.core.refusals import Invalid, Refusal, Stale
from sheets.chronicle import sessions
from sheets.models import Seat
from sheets.refusals import STATUS
from sheets.views.access import gm_only, seat_context

FIELDS = ("name", "recap")


class ChapterText(Model):
    name: Label = ""
    recap: Prose = ""


def _posted(request: HttpRequest, prefix: str = "") -> dict[str, str]:
    texts = {field: request.POST.get(prefix + field, "") for field in FIELDS}
    return ChapterText.parse(json.dumps(texts)).dump()


@require_POST
@gm_only
def start_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        sessions.start_session(
            seat.campaign, _posted(request)["name"], request.POST.get("from.name")
        )
    except (Invalid, Stale) as refusal:
        session = sessions.sessions_of(seat.campaign)[-1]
        if session.started_at:
            raise
        return _page(request, seat, "session", session.number, refusal, starts=True)
    return redirect(seat)


@require_POST
@gm_only
def end_session(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    sessions.end_session(seat.campaign, number)
    return redirect(f"{seat.get_absolute_url()}session-{number}")


@require_http_methods(["GET", "HEAD", "POST"])
@gm_only
def write(request: HttpRequest, seat: Seat, kind: str, number: int) -> HttpResponse:
    if request.method == "POST":
        try:
            wanted, seen = _posted(request), _posted(request, "from.")
            sessions.write_chapter(seat.campaign, kind, number, wanted, seen)
            return redirect(f"{seat.get_absolute_url()}chronicle?{kind}={number}")
        except (Invalid, Stale) as refusal:
            return _page(request, seat, kind, number, refusal)
    return _page(request, seat, kind, number)


def _page(
    request: HttpRequest,
    seat: Seat,
    kind: str,
    number: int,
    refusal: Refusal | None = None,
    *,
    starts: bool = False,
) -> HttpResponse:
    context, status = seat_context(seat), 200
    if refusal:
        context |= {"error": str(refusal), "is_stale": isinstance(refusal, Stale)}
        status = STATUS[refusal.code]
    chapter = sessions.FINDERS[kind](seat.campaign, number)
    typed = {field: request.POST.get(field, getattr(chapter, field)) for field in FIELDS}
    context |= {"kind": kind, "chapter": chapter, "typed": typed, "starts": starts}
    return render(request, "archive/chapter.html", context, status=status)
