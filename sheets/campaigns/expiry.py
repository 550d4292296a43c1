"""Sample tables are for trying things out, so they do not stay."""

from django.utils import timezone

from sheets.campaigns.deletion import delete_campaign
from sheets.limits import SAMPLE_LIFETIME
from sheets.models import Campaign


def expire_samples() -> None:
    idle_since = timezone.now() - SAMPLE_LIFETIME
    for campaign in Campaign.objects.filter(is_sample=True, changed_at__lt=idle_since):
        delete_campaign(campaign)
