"""Tells open pages that a campaign has changed.

Within a process that is a function call. PostgreSQL's NOTIFY takes the campaign's key, and nothing
else, to every other process.
"""

import logging
import secrets
import time
from collections.abc import Callable
from typing import Any, NoReturn

from django.db import connection, transaction

from sheets.models import Campaign

CHANNEL = "twe_changes"
SERVING_LOCK = int.from_bytes(b"TWEs")
"""Every server holds this advisory lock, shared, so that a restore can tell that it is there."""
RETRY_SECONDS = 0.2
HEARTBEAT_SECONDS = 5

logger = logging.getLogger(__name__)
_this_process = secrets.token_hex(8)

listeners: list[Callable[[int | None, Campaign | None], None]] = []
"""Each is called, on any thread, with the key of a changed campaign, or None if any may have
changed, and with its row if this process wrote that."""


def announce(campaign: int, row: Campaign | None = None) -> None:
    """Call this inside the transaction that makes the change."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"NOTIFY {CHANNEL}, '{campaign:d} {_this_process}'")
    transaction.on_commit(lambda: deliver(campaign, row))


def deliver(campaign: int | None, row: Campaign | None = None) -> None:
    for listener in listeners:
        listener(campaign, row)


def relay_from_other_processes() -> NoReturn:
    """Deliver what the other users of a PostgreSQL database announce. It needs its own thread."""
    postgres: Any = connection
    while True:
        with _connect_when_possible(postgres) as line:
            try:
                _relay(line)
            except postgres.Database.Error as error:
                logger.warning("Lost the database, and will keep trying it: %s", error)
        # The pool's connections died too, and it pauses for longer after each that it finds dead.
        postgres.pool.drain()


def _connect_when_possible(postgres: Any) -> Any:
    while True:
        try:
            return postgres.Database.connect(**postgres.get_connection_params(), autocommit=True)
        except postgres.Database.Error:
            time.sleep(RETRY_SECONDS)


def _relay(line: Any) -> NoReturn:
    # The server took it at its start, but loses it with its connection if PostgreSQL restarts.
    line.execute("SELECT pg_advisory_lock_shared(%s)", [SERVING_LOCK])
    line.execute(f"LISTEN {CHANNEL}")
    # Whatever was announced while nobody listened is gone, so every page must look again.
    deliver(None)
    while True:
        for notice in line.notifies(timeout=HEARTBEAT_SECONDS):
            campaign, _, sender = notice.payload.partition(" ")
            if sender != _this_process:
                deliver(int(campaign) if campaign.isdecimal() else None)
        # A connection that a firewall has dropped is silent until something is sent on it.
        line.execute("SELECT 1")
