from typing import Any, Self

from django.db import models

from rules.core import table
from sheets.models.campaign import Campaign
from sheets.models.character import Character
from sheets.models.event import Change, Event

STANDING = models.Q(healed_by__isnull=True, is_undone=False)


class InjuryQuerySet(models.QuerySet[Any]):
    def suffered_in(self, campaign: Campaign) -> Self:
        """Without those that a character came with."""
        arrivals = Change.objects.filter(
            event=models.OuterRef("given_by"), part__startswith="character:", before_set_by=0
        )
        return self.filter(~models.Exists(arrivals), character__campaign=campaign)


class Injury(models.Model):
    """Lasting harm. Healing and undo mark the row, and never delete it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="%(class)ss")
    public_id = models.CharField(max_length=24)
    kind = models.CharField(max_length=100)
    dice = models.JSONField(default=list, blank=True)
    detail = models.JSONField(default=dict, blank=True)
    given_by = models.ForeignKey(Event, models.CASCADE, related_name="+")
    healed_by = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="+")
    is_undone = models.BooleanField(default=False)

    objects = InjuryQuerySet.as_manager()

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["character", "public_id"], name="%(class)s_id")
        ]
        indexes = [
            models.Index(fields=["character"], condition=STANDING, name="%(class)s_standing")
        ]

    def __str__(self) -> str:
        return self.kind.replace("_", " ").title()

    @property
    def injury(self) -> table.Injury:
        """As the rules know it."""
        dice = tuple(self.dice)
        return table.Injury(id=self.public_id, key=self.kind, dice=dice, detail=self.detail)


class Affliction(Injury):
    """Harm to the mind."""


class CriticalWound(Injury):
    """Harm to the body."""


HARMS: dict[str, type[Affliction | CriticalWound]] = {
    "afflictions": Affliction,
    "wounds": CriticalWound,
}
