"""Deleting a campaign for good."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import F, Max
from django.utils import timezone

from sheets.models import Campaign
from sheets.models.injury import HARMS
from sheets.refusals import NoSeat
from sheets.storage.locking import locked, publish

EVENTS_AT_ONCE = 1000
ABANDONED_AFTER = timedelta(minutes=15)


def delete_campaign(campaign: Campaign) -> None:
    """Shut everybody out at once, then delete in short transactions so other tables play on."""
    # The lock refuses if the campaign has gone: somebody else then finished the job.
    with suppress(NoSeat):
        with locked(campaign.pk) as campaign:
            campaign.seats.update(is_revoked=True, link_version=F("link_version") + 1)
            campaign.is_hidden = True
            campaign.invite_version += 1
            publish(campaign, "is_hidden", "invite_version")
            for model in HARMS.values():
                model.objects.filter(character__campaign=campaign).delete()
        latest = campaign.events.aggregate(latest=Max("number", default=0))["latest"]
        for first in reversed(range(0, latest, EVENTS_AT_ONCE)):
            with locked(campaign.pk):
                campaign.events.filter(number__gt=first).only("pk").delete()
        with locked(campaign.pk) as campaign:
            campaign.delete()


def delete_abandoned() -> None:
    """Finish off what a crash left half imported or half deleted."""
    idle_since = timezone.now() - ABANDONED_AFTER
    for campaign in Campaign.objects.filter(is_hidden=True, changed_at__lt=idle_since):
        delete_campaign(campaign)
