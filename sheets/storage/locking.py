"""Writers to one campaign take turns."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction
from django.utils import timezone

from sheets.abandonment import stop_if_abandoned
from sheets.models import Campaign
from sheets.refusals import NoSeat
from sheets.storage import notify, sql

# SQLite makes a blocked writer poll with growing sleeps. Queueing here is fair and prompt.
_sqlite_writer = threading.RLock()


@contextmanager
def write_transaction() -> Iterator[None]:
    stop_if_abandoned()
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def locked(campaign: int) -> Iterator[Campaign]:
    """A transaction that holds the campaign's row, freshly read."""
    with write_transaction():
        row = sql.fetch(Campaign, id=campaign, for_update=True)
        if row is None:
            raise NoSeat("That campaign no longer exists.")
        yield row


def publish(campaign: Campaign, *fields: str) -> None:
    """Save `fields` of a locked campaign, and have its open pages redrawn once that commits."""
    campaign.revision += 1
    campaign.changed_at = timezone.now()
    sql.update(campaign, "revision", "changed_at", *fields)
    notify.announce(campaign.pk, campaign)
