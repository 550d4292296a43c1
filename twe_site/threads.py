"""A pool of threads of which no table can hold more than its share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from django.urls import Resolver404, resolve

T = TypeVar("T")


class Threads:
    def __init__(self, count: int, share: int) -> None:
        self._pool, self._share = ThreadPoolExecutor(count, thread_name_prefix="WSGI"), share
        self._turns = WeakValueDictionary[str, asyncio.Semaphore]()

    async def run(self, queue: str, work: Callable[[], T]) -> T:
        """Work beyond a queue's share waits here, in order, and holds no thread."""
        turns = self._turns.setdefault(queue, asyncio.Semaphore(self._share))
        async with turns:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)


def queue_of(path: str, authorization: str) -> str:
    """The id of the campaign that a request names, or else its path.

    Nothing is verified yet: a request that names a campaign falsely is quickly refused.
    """
    try:
        named = resolve(path).kwargs
    except Resolver404:
        named = {}
    bearer = authorization.partition(" ")[2]
    # Every token begins with its campaign's id.
    token: str = named.get("campaign") or named.get("token") or named.get("invite") or bearer
    return token.partition(".")[0] or path
