"""Receives a request's whole body before Django sees it.

A slow upload then holds no thread, and a chunked one has the length that WSGI needs.
"""

import json
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]

CHUNK = 256 * 1024


class WholeBodies:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        largest: int = settings.TWE_LARGEST_BODY
        if int(dict(scope["headers"]).get(b"content-length", 0)) > largest:
            return await _too_large(send, largest)
        with SpooledTemporaryFile(CHUNK) as body:
            more = True
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body.write(message.get("body", b""))
                more = message.get("more_body", False)
                if body.tell() > largest:
                    return await _too_large(send, largest)
            size = body.tell()
            body.seek(0)

            async def replay() -> Message:
                chunk = body.read(CHUNK)
                return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

            framing = (b"content-length", b"transfer-encoding")
            headers = [header for header in scope["headers"] if header[0] not in framing]
            headers.append((b"content-length", b"%d" % size))
            return await self.application({**scope, "headers": headers}, replay, send)


async def _too_large(send: Send, largest: int) -> None:
    message = f"body: it is over the limit of {largest:,} bytes"
    body = json.dumps({"error": {"code": "too_large", "message": message}}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
