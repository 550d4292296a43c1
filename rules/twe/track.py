"""A die on a track of tiers."""

from typing import Annotated, Literal, Self

from pydantic import Field

from rules.core.model import Model
from rules.twe.traits import FORM_OF, DamageType

TrackName = Literal["stamina", "poise"]
TierName = Literal["might", "weakening", "fainting", "masque", "cracking", "breaking"]
Tiers = Annotated[int, Field(ge=1, le=20)]
Face = Annotated[int, Field(ge=1, le=99)]
"""What a die shows. An epic character's hard points go far past 6."""

TIERS: dict[TrackName, tuple[TierName, ...]] = {
    "stamina": ("might", "weakening", "fainting"),
    "poise": ("masque", "cracking", "breaking"),
}


class Die(Model):
    tiers_left: Tiers
    """Counting the tier that it stands on."""
    value: Face

    @classmethod
    def with_points(cls, points: int, most: int) -> Self:
        """The die that falls after `points` damage, on a track whose faces go up to `most`."""
        tiers_below, face = divmod(points - 1, most)
        return cls(tiers_left=tiers_below + 1, value=face + 1)

    def points(self, most: int) -> int:
        return (self.tiers_left - 1) * most + self.value

    def clamped(self, most: int) -> Self:
        return self.but(value=min(self.value, most))


def tier_of(track: TrackName, die: Die) -> TierName:
    return TIERS[track][-die.tiers_left]


def track_for(type_: DamageType) -> TrackName:
    return "stamina" if FORM_OF[type_] == "physical" else "poise"
