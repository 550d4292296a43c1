"""Receives a request's whole body before Django sees it.

A slow upload then holds no thread, and a chunked one has the length that WSGI needs. One that is
over its limit is not kept: Django gets only its length, and refuses it for that.
"""

from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from sheets.limits import largest_body

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, IO[bytes], Send], Awaitable[None]]

IN_MEMORY = 256 * 1024


class WholeBodies:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        largest = largest_body(scope["path"])
        size = int(dict(scope["headers"]).get(b"content-length", 0))
        with SpooledTemporaryFile(IN_MEMORY) as body:
            more = True
            while more and size <= largest:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body.write(message.get("body", b""))
                size, more = body.tell(), message.get("more_body", False)
            if size > largest:
                body.truncate(0)
            body.seek(0)
            framing = (b"content-length", b"transfer-encoding")
            headers = [header for header in scope["headers"] if header[0] not in framing]
            headers.append((b"content-length", b"%d" % size))
            await self.application({**scope, "headers": headers}, body, send)
