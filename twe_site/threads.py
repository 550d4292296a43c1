"""Runs Django on a few threads, and hands a whole answer back to the event loop at once.

a2wsgi's own middleware makes four more trips between the two for each request.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import IO, Any

from a2wsgi.wsgi import build_environ

from twe_site.bodies import Message, Send


class OnThreads:
    def __init__(self, django: Any, threads: int) -> None:
        self.django, self.pool = django, ThreadPoolExecutor(threads, thread_name_prefix="WSGI")

    async def __call__(self, scope: Message, body: IO[bytes], send: Send) -> None:
        loop, unsent = asyncio.get_running_loop(), list[Message]()
        environ = build_environ(scope, body)  # type: ignore[arg-type]

        async def flush() -> None:
            while unsent:
                await send(unsent.pop(0))

        def start(status: str, headers: list[tuple[str, str]]) -> None:
            lines = [(name.lower().encode(), v.strip().encode("latin-1")) for name, v in headers]
            code = int(status[:3])
            unsent.append({"type": "http.response.start", "status": code, "headers": lines})

        def answer() -> None:
            with closing(self.django(environ, start)) as response:
                for number, chunk in enumerate(response):
                    unsent.append({"type": "http.response.body", "body": chunk, "more_body": True})
                    # A download is made no faster than it is read.
                    if number:
                        asyncio.run_coroutine_threadsafe(flush(), loop).result()
            unsent.append({"type": "http.response.body"})

        await loop.run_in_executor(self.pool, answer)
        await flush()
