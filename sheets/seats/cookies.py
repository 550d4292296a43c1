"""The URL names a seat and a cookie proves it, so one browser can hold several seats."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.http import HttpResponseBase

from sheets.models import Seat
from sheets.refusals import NoSeat
from sheets.seats.tokens import seat_for, seat_token

PREFIX = "seat-"
LIFETIME = timedelta(days=365)


def admit(response: HttpResponseBase, seat: Seat) -> None:
    response.set_cookie(
        _name(seat.campaign.public_id, seat.public_id),
        seat_token(seat),
        max_age=LIFETIME,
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


def forget_others(response: HttpResponseBase, cookies: Mapping[str, str], kept: list[Seat]) -> None:
    """Drop the cookies of seats that are gone, before they crowd out living ones."""
    living = {_name(seat.campaign.public_id, seat.public_id) for seat in kept}
    for name in cookies:
        if name.startswith(PREFIX) and name not in living and name.replace("-", "").isalnum():
            response.delete_cookie(name)


def _name(campaign: str, seat: str) -> str:
    return f"{PREFIX}{campaign}-{seat}"
