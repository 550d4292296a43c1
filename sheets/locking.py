"""Writers to one campaign take turns."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction
from django.utils import timezone

from sheets import signal
from sheets.models import Campaign
from sheets.refusals import NoSeat

# SQLite makes a blocked writer poll with growing sleeps. Queueing here is fair and prompt.
_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def locked(campaign: int) -> Iterator[Campaign]:
    """A transaction that holds the campaign's row, freshly read."""
    with writing():
        try:
            row = Campaign.objects.select_for_update().get(pk=campaign)
        except Campaign.DoesNotExist:
            raise NoSeat("That campaign no longer exists.") from None
        yield row


def publish(campaign: Campaign, *fields: str) -> None:
    """Save `fields` of a locked campaign, and have its open pages redrawn once that commits."""
    campaign.revision += 1
    campaign.changed_at = timezone.now()
    campaign.save(update_fields=["revision", "changed_at", *fields])
    signal.announce(campaign.pk, campaign)
