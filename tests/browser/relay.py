"""A TCP relay on loopback between a browser and the test's server, which fails as networks do."""

import asyncio
import threading
from contextlib import suppress
from dataclasses import dataclass, field


@dataclass(eq=False)
class Line:
    """One connection. A direction that has once lost bytes carries nothing more."""

    carries_requests: bool
    carries_answers: bool
    ends: list = field(default_factory=list)


class Relay:
    def __init__(self, server):
        self.server_port = server.port
        self.delay = 0
        """Seconds, each way."""
        self.good_connections = 0
        self._lines = set()
        self._requests = self._answers = self._accepts = True

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._accept, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *error):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def swallow(self):
        """Bytes vanish and nothing closes, as on Wi-Fi with no upstream."""
        self._run(self._set(requests=False, answers=False))

    def swallow_answers(self):
        self._run(self._set(answers=False))

    def refuse(self):
        """As a stopped server does."""
        self._run(self._set(accepts=False))
        self.drop()

    def drop(self):
        """Cuts every open connection."""
        self._run(self._cut())

    def restore(self):
        """New connections work. Those that lost bytes stay open and dead."""
        self._run(self._set())

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    async def _set(self, requests=True, answers=True, accepts=True):
        self._requests, self._answers, self._accepts = requests, answers, accepts
        for line in self._lines:
            line.carries_requests &= requests
            line.carries_answers &= answers

    async def _cut(self):
        for line in self._lines:
            for end in line.ends:
                end.transport.abort()

    async def _stop(self):
        self._listener.close()
        await self._cut()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _accept(self, from_browser, to_browser):
        if not self._accepts:
            to_browser.transport.abort()
            return
        line = Line(self._requests, self._answers, [to_browser])
        self._lines.add(line)
        self.good_connections += line.carries_answers
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
            line.ends.append(to_server)
            await asyncio.gather(
                self._carry(from_browser, to_server, lambda: line.carries_requests),
                self._carry(from_server, to_browser, lambda: line.carries_answers),
            )
        self._lines.discard(line)
        for end in line.ends:
            end.close()

    async def _carry(self, reader, writer, is_carried):
        with suppress(OSError):
            while data := await reader.read(2**20):
                await asyncio.sleep(self.delay)
                if is_carried():
                    writer.write(data)
                    await writer.drain()
        if is_carried():
            writer.close()
