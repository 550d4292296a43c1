"""A character's rules state, and the house rules."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rules.core import figure, play, table
from rules.core.model import Model
from rules.twe.track import Die, TierName, TrackName, tier_of

Kind = Literal["pc", "npc"]
Armor = Literal["none", "light", "full", "heavy"]
DamageType = Literal["bashing", "lethal", "flush", "chaos", "epic"]
F = Literal["fight", "flee", "friendly", "fiction"]

ARMOR_RESISTANCE: dict[Armor, int] = {"none": 0, "light": 2, "full": 3, "heavy": 4}


class Resistance(Model):
    bashing: int = 0
    lethal: int = 0
    flush: int = 0
    chaos: int = 0


class Hit(Model):
    """Damage on its way to one target, the attacker's tier already counted."""

    amount: int
    type: DamageType
    attacker: str | None = None
    attacker_is_npc: bool = False
    penetrating: bool = False
    elemental: bool = False
    ignores_armor: bool = False


class Persuasion(Model):
    """A Friendly or a Fiction, which stays until the GM clears it."""

    id: str
    f: Literal["friendly", "fiction"]
    by: str | None
    text: str


class Sheet(Model):
    resolve: int = 4
    willpower: int = 4
    armor: Armor = "none"
    resistance: Resistance = Resistance()
    elemental_immunity: bool = False
    heroic: bool = False

    stamina: Die = Die(tiers_left=3, value=4)
    poise: Die = Die(tiers_left=3, value=4)
    rivening: int | None = None
    """While it is set, the two dice above are off the sheet and count for nothing."""
    knocked_out: bool = False
    shattered: bool = False
    dead: bool = False
    forced: F | None = None
    persuasions: tuple[Persuasion, ...] = ()
    queue: tuple[Hit, ...] = ()
    """Hits that arrived while a prompt was waiting."""

    def die(self, track: TrackName) -> Die:
        return self.stamina if track == "stamina" else self.poise

    def most(self, track: TrackName) -> int:
        return self.resolve if track == "stamina" else self.willpower

    def points(self, track: TrackName) -> int:
        return self.die(track).points(self.most(track))

    def tier(self, track: TrackName) -> TierName | None:
        """The tier whose bonus or penalty applies, if any does."""
        return None if self.rivening else tier_of(track, self.die(track))

    def rested(self) -> "Sheet":
        return self.but(
            stamina=Die(tiers_left=3, value=self.resolve),
            poise=Die(tiers_left=3, value=self.willpower),
        )


Points = Annotated[int, Field(ge=0, le=99)]
Rating = Annotated[int, Field(ge=1, le=6)]


class ResistanceEdit(Model):
    bashing: Points | None = None
    lethal: Points | None = None
    flush: Points | None = None
    chaos: Points | None = None


class SheetEdit(Model):
    resolve: Rating | None = None
    willpower: Rating | None = None
    armor: Armor | None = None
    resistance: ResistanceEdit | None = None
    elemental_immunity: bool | None = None
    heroic: bool | None = None
    """A heroic NPC falls as a player character does."""


class HouseRules(table.HouseRules):
    halving: Literal["down", "up"] = "down"
    """How a fainting attacker's halved damage is rounded."""
    rivening_cap: Annotated[Literal["6", "none"], BeforeValidator(str)] = "6"
    """The highest that the rivening die can go."""
    saves_move_rivening: bool = False
    """Whether contested saves move the rivening die, as contested tests do."""


Character = table.Character[Sheet]
Table = table.Table[Sheet, HouseRules]
Figure = figure.Figure[Sheet, HouseRules]
Play = play.Play[Sheet, HouseRules]
