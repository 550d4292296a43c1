from datetime import timedelta

from django.db import models
from django.utils import timezone

from sheets.models.seat import Seat

STOPPED_AFTER = timedelta(minutes=2)
"""A living import reports every few seconds, even while it waits for its turn."""
STOPPED = "The server stopped before the import ended. Import the file again."


class ImportJob(models.Model):
    """An import from the page: how far it has got, and then its outcome."""

    key = models.CharField(
        max_length=32, unique=True, help_text="A hash of the browser, the press and the file."
    )
    browser = models.CharField(
        max_length=32, db_index=True, help_text="A hash of the cookie of the browser that sent it."
    )
    name = models.CharField(max_length=80, help_text="The campaign's.")
    percent = models.PositiveSmallIntegerField(default=0)
    gm = models.ForeignKey(
        Seat, models.CASCADE, null=True, blank=True, related_name="+", help_text="Once it is done."
    )
    refusal = models.TextField(blank=True)
    reported_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def failure(self) -> str:
        if self.gm_id or self.refusal:
            return self.refusal
        if self.reported_at < timezone.now() - STOPPED_AFTER:
            return STOPPED
        return ""
