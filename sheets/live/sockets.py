"""The push-only WebSocket of a seat's page."""

from typing import Any, cast
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.db import Error as DatabaseError
from django.urls import path, re_path

from sheets.live import hub
from sheets.live.updates import Page
from sheets.refusals import NoSeat
from sheets.seats.cookies import seat_in


class PageSocket(AsyncWebsocketConsumer):
    page: Page

    async def connect(self) -> None:
        scope = cast(dict[str, Any], self.scope)
        if "seat" not in scope["url_route"]["kwargs"] or not _is_from_here(dict(scope["headers"])):
            return await self.close()
        await self.accept()
        try:
            seat = await database_sync_to_async(seat_in)(
                scope["cookies"], **scope["url_route"]["kwargs"]
            )
        except NoSeat:
            return await self.close(hub.SEAT_GONE)
        except DatabaseError:
            return await self.close(hub.TRY_AGAIN)
        self.page = Page.described_by(
            seat, dict(parse_qsl(scope["query_string"].decode("latin-1")))
        )
        return hub.enter(self)

    async def disconnect(self, code: int) -> None:
        if hasattr(self, "page"):
            hub.leave(self)


def _is_from_here(headers: dict[bytes, bytes]) -> bool:
    """Compares the port too, which Channels' own validator does not."""
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    if settings.TWE_PUBLIC_URL and origin == settings.TWE_PUBLIC_URL:
        return True
    return origin in (f"http://{host}", f"https://{host}")


_consumer: Any = PageSocket.as_asgi()
_routes: list[Any] = [
    path("table/<slug:campaign>/<slug:seat>/socket", _consumer),
    re_path("", _consumer),
]
sockets = CookieMiddleware(URLRouter(_routes))
