"""Which seats have a page open. It is kept in the database, where every worker sees it."""

import asyncio
import time
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.db.models import F, Q
from django.utils import timezone

from sheets.models import Campaign, Seat
from sheets.storage import notify
from sheets.storage.locking import write_transaction

LEASE = timedelta(seconds=90)
"""A seat counts as connected for this long after word of it, so a crash leaves no ghosts."""
RENEW_AFTER = LEASE / 3


def connected(campaign: Campaign) -> frozenset[str]:
    seats = campaign.seats.filter(connected_until__gt=timezone.now())
    return frozenset(seats.values_list("public_id", flat=True))


def record(here: Collection[int], gone: Collection[int]) -> None:
    """Renew the seats `here`, end those `gone`, and redraw the campaigns where that is news."""
    is_connected = Q(connected_until__gt=timezone.now())
    news = Seat.objects.filter(Q(pk__in=here) & ~is_connected | Q(pk__in=gone))
    with write_transaction():
        campaigns = set(news.values_list("campaign", flat=True))
        # Campaigns first, in the order in which every other writer takes its locks.
        Campaign.objects.filter(pk__in=campaigns).update(revision=F("revision") + 1)
        Seat.objects.filter(pk__in=gone).update(connected_until=None)
        Seat.objects.filter(pk__in=here).update(connected_until=timezone.now() + LEASE)
        for campaign in campaigns:
            notify.announce(campaign)


def polled(seat: Seat) -> None:
    """For a page without a socket. A database that cannot be written can still be read."""
    left = (seat.connected_until or timezone.now()) - timezone.now()
    if seat.is_player and left < RENEW_AFTER:
        with suppress(DatabaseError):
            record([seat.pk], [])


class SocketPresence:
    """The player seats that have a socket in this process, written down at most once a second."""

    def __init__(self) -> None:
        self._sockets: Counter[int] = Counter()
        self._written: set[int] = set()
        self._renewed = 0.0
        self._task: asyncio.Task[None] | None = None

    def count(self, seat: Seat, by: int) -> None:
        if not seat.is_player:
            return
        self._sockets[seat.pk] += by
        if not self._sockets[seat.pk]:
            del self._sockets[seat.pk]
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._write_each_second())

    async def _write_each_second(self) -> None:
        while self._sockets or self._written:
            await asyncio.sleep(1)
            now = set(self._sockets)
            news = now ^ self._written
            is_due = time.monotonic() - self._renewed > RENEW_AFTER.total_seconds()
            if not news and not is_due:
                continue
            with suppress(DatabaseError):
                await database_sync_to_async(record)(
                    here=now if is_due else now & news, gone=self._written - now
                )
                self._written = now
                self._renewed = time.monotonic() if is_due else self._renewed
