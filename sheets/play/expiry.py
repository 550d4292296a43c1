"""Sample tables are for trying things out, so they do not stay."""

from django.utils import timezone

from sheets.limits import SAMPLE_LIFETIME
from sheets.models import Campaign
from sheets.play.deleting import delete_campaign


def expire_samples() -> None:
    idle_since = timezone.now() - SAMPLE_LIFETIME
    for campaign in Campaign.objects.filter(is_sample=True, changed_at__lt=idle_since):
        delete_campaign(campaign)
