"""What a worker does besides answering requests."""

from collections.abc import Callable
from threading import Thread

from django.db import connection

from sheets import signal
from twe_site.bodies import Message, Receive, Send


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    if connection.vendor == "postgresql":
        _in_background(signal.relay_from_other_processes)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


def _in_background(work: Callable[[], None]) -> None:
    Thread(target=work, name=work.__name__, daemon=True).start()
