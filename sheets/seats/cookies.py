"""The URL names a seat and a cookie proves it, so one browser can hold several seats."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.http import HttpResponseBase

from sheets.models import Seat
from sheets.refusals import NoSeat
from sheets.seats.tokens import has_ended, seat_for, seat_token

PREFIX = "seat-"
LIFETIME = timedelta(days=365)
# Nothing tells a browser that a sample table has been deleted, so its cookie has to run out.
SAMPLE_LIFETIME = timedelta(days=7)


def admit(response: HttpResponseBase, seat: Seat) -> None:
    response.set_cookie(
        _name(seat.campaign.public_id, seat.public_id),
        seat_token(seat),
        max_age=SAMPLE_LIFETIME if seat.campaign.is_sample else LIFETIME,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def seat_in(cookies: Mapping[str, str], campaign: str, seat: str) -> Seat:
    token = cookies.get(_name(campaign, seat), "")
    if not token.startswith(f"{campaign}.{seat}."):
        raise NoSeat("This browser does not hold that seat. Open your personal link or the invite.")
    return seat_for(token)


def seats_in(cookies: Mapping[str, str]) -> list[Seat]:
    """Every seat that the browser holds, the last played first."""
    seats = []
    for name, token in cookies.items():
        if name.startswith(PREFIX):
            with suppress(NoSeat):
                seats.append(seat_for(token))
    return sorted(seats, key=lambda seat: seat.campaign.changed_at, reverse=True)


def forget_ended(response: HttpResponseBase, cookies: Mapping[str, str]) -> None:
    """Drop the cookies of seats that have ended, before they crowd out living ones."""
    for name, token in cookies.items():
        if _is_seat(name, PREFIX) and has_ended(token):
            response.delete_cookie(name)


def forget_campaign(response: HttpResponseBase, cookies: Mapping[str, str], campaign: str) -> None:
    for name in cookies:
        if _is_seat(name, _name(campaign, "")):
            response.delete_cookie(name)


def _is_seat(name: str, prefix: str) -> bool:
    return name.startswith(prefix) and name.isascii() and name.replace("-", "").isalnum()


def _name(campaign: str, seat: str) -> str:
    return f"{PREFIX}{campaign}-{seat}"
