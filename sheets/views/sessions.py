"""The GM starts and ends game sessions, and writes about them and about scenes."""

import json
from hashlib import blake2b

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from rules.core.model import Label, Model, Prose
from rules.core.refusals import Invalid, Refusal, Stale
from sheets.chronicle import sessions
from sheets.chronicle.story import as_a_post, draft_story, recap_of
from sheets.discord import outbox
from sheets.models import GameSession, Seat
from sheets.refusals import STATUS
from sheets.storage.locking import write_transaction
from sheets.storage.sessions import running_session
from sheets.views.access import gm_only, is_htmx, seat_context

FIELDS = ("name", "recap")
DRAFT = "draft:"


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
        session = running_session(seat.campaign)
        if session.started_at:
            raise
        return _page(request, seat, "session", session.number, refusal, deed="start")
    return HttpResponse(status=204) if is_htmx(request) else redirect(seat)


@require_http_methods(["GET", "HEAD", "POST"])
@gm_only
def end_session(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    """Its page drafts the recap, so that the GM's own words are what gets posted."""
    summary = redirect(f"{seat.get_absolute_url()}session-{number}")
    if request.method != "POST":
        has_ended = sessions.session_numbered(seat.campaign, number).has_ended
        return summary if has_ended else _page(request, seat, "session", number, deed="end")
    try:
        with write_transaction():
            if "recap" in request.POST:
                _write(request, seat, "session", number)
            sessions.end_session(seat, number)
    except (Invalid, Stale) as refusal:
        if "recap" not in request.POST:
            raise
        return _page(request, seat, "session", number, refusal, deed="end")
    return summary


@require_POST
@gm_only
def post_recap(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    session = sessions.session_numbered(seat.campaign, number)
    outbox.send_recap(seat.campaign, as_a_post(session, recap_of(seat.campaign, session)))
    messages.success(request, "The recap is on its way to Discord.")
    return redirect(f"{seat.get_absolute_url()}session-{number}")


@require_http_methods(["GET", "HEAD", "POST"])
@gm_only
def write(request: HttpRequest, seat: Seat, kind: str, number: int) -> HttpResponse:
    if request.method == "POST":
        try:
            _write(request, seat, kind, number)
            return redirect(f"{seat.get_absolute_url()}chronicle?{kind}={number}")
        except (Invalid, Stale) as refusal:
            return _page(request, seat, kind, number, refusal)
    return _page(request, seat, kind, number)


def _write(request: HttpRequest, seat: Seat, kind: str, number: int) -> None:
    wanted, seen = _posted(request), _posted(request, "from.")
    if kind == "session" and seen["recap"].startswith(DRAFT):
        draft = draft_story(seat.campaign, sessions.session_numbered(seat.campaign, number))
        if seen["recap"] == _fingerprint(wanted["recap"]):
            del wanted["recap"]
        elif seen["recap"] != _fingerprint(draft):
            # It may tell of what has since been undone, or taken back from the players.
            raise Stale("The story has changed since you began this recap.")
        seen["recap"] = ""
    sessions.write_chapter(seat.campaign, kind, number, wanted, seen)


def _fingerprint(draft: str) -> str:
    """Stands for the recap that the writer saw, while that was only drafted."""
    return DRAFT + blake2b(draft.strip().encode(), digest_size=8).hexdigest()


def _page(
    request: HttpRequest,
    seat: Seat,
    kind: str,
    number: int,
    refusal: Refusal | None = None,
    *,
    deed: str = "write",
) -> HttpResponse:
    context, status = seat_context(seat), 200
    if refusal:
        context |= {"error": str(refusal), "is_stale": isinstance(refusal, Stale)}
        status = STATUS[refusal.code]
    chapter = sessions.FINDERS[kind](seat.campaign, number)
    texts = {"name": chapter.name, "recap": chapter.recap}
    if isinstance(chapter, GameSession) and (deed == "end" or chapter.has_ended):
        context["draft"] = draft = draft_story(seat.campaign, chapter)
        context["drafted"] = _fingerprint(draft)
        texts["recap"] = chapter.recap or draft
    context |= {
        "kind": kind,
        "chapter": chapter,
        "typed": {field: request.POST.get(field, text) for field, text in texts.items()},
        "deed": deed,
        "posts": deed == "end" and outbox.webhook_of(seat.campaign),
    }
    return render(request, "archive/chapter.html", context, status=status)
