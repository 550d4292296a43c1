"""The push-only WebSocket of a seat's page."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, cast
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.db import Error as DatabaseError
from django.urls import path, re_path

from sheets import limits
from sheets.live import hub
from sheets.live.updates import Page
from sheets.models import Seat
from sheets.refusals import NoSeat
from sheets.seats.cookies import seat_in

_open: Counter[tuple[str, int]] = Counter()


class PageSocket(AsyncWebsocketConsumer):
    page: Page

    async def __call__(self, *arguments: Any, **options: Any) -> None:
        # However the socket ends, it gives up its place.
        with ExitStack() as self.held:
            await super().__call__(*arguments, **options)

    async def connect(self) -> None:
        scope = cast(dict[str, Any], self.scope)
        if "seat" not in scope["url_route"]["kwargs"] or not _is_from_here(dict(scope["headers"])):
            return await self.close()
        try:
            seat = await database_sync_to_async(seat_in)(
                scope["cookies"], **scope["url_route"]["kwargs"]
            )
        except NoSeat:
            # A page can read the code only of a socket that has been opened.
            await self.accept()
            return await self.close(hub.SEAT_GONE)
        except DatabaseError:
            return await self.close()
        if reason := _no_room_for(seat):
            return await self._turn_away(reason)
        self.held.enter_context(_counted(seat))
        await self.accept()
        self.page = Page.described_by(
            seat, dict(parse_qsl(scope["query_string"].decode("latin-1")))
        )
        self.held.callback(hub.leave, self)
        return hub.enter(self)

    async def _turn_away(self, reason: str) -> None:
        """The page then polls, as it does behind a proxy that blocks sockets."""
        send: Any = self.base_send
        await send({"type": "websocket.http.response.start", "status": 429})
        await send({"type": "websocket.http.response.body", "body": reason.encode()})


def _is_from_here(headers: dict[bytes, bytes]) -> bool:
    """Compares the port too, which Channels' own validator does not."""
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    if settings.TWE_PUBLIC_URL and origin == settings.TWE_PUBLIC_URL:
        return True
    return origin in (f"http://{host}", f"https://{host}")


def _places(seat: Seat) -> dict[tuple[str, int], int]:
    return {
        ("seat", seat.pk): limits.MOST_SOCKETS_A_SEAT,
        ("table", seat.campaign_id): limits.MOST_SOCKETS_A_TABLE,
    }


def _no_room_for(seat: Seat) -> str | None:
    for place, most in _places(seat).items():
        if settings.TWE_RATE_LIMITS and _open[place] >= most:
            return f"This {place[0]} has {most} pages open already. Close some."
    return None


@contextmanager
def _counted(seat: Seat) -> Iterator[None]:
    _open.update(_places(seat).keys())
    try:
        yield
    finally:
        for place in _places(seat):
            _open[place] -= 1
            if not _open[place]:
                del _open[place]


_consumer: Any = PageSocket.as_asgi()
_routes: list[Any] = [
    path("table/<slug:campaign>/<slug:seat>/socket", _consumer),
    re_path("", _consumer),
]
sockets = CookieMiddleware(URLRouter(_routes))
