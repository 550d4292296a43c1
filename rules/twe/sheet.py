"""A character's rules state, and the house rules."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt, model_validator

from rules.core import figure, form_plan, play, table
from rules.core.fields import OnForms
from rules.core.model import Model
from rules.twe.track import TIERS, Die, Face, TierName, Tiers, TrackName, tier_of
from rules.twe.traits import Attributes, Boon, DamageType, Nature, Threat, Whisper

Kind = Literal["pc", "npc", "mob", "epic"]
Armor = Literal["none", "light", "full", "heavy"]
F = Literal["fight", "flee", "friendly", "fiction"]
Side = Literal["party", "foes", "rivals", "alone"]
Disposition = Literal["hostility", "uncertainty", "utility", "intimacy"]
Members = Annotated[int, Field(ge=0, le=6)]

ARMOR_RESISTANCE: dict[Armor, int] = {"none": 0, "light": 2, "full": 3, "heavy": 4}
MOB_FACE_TIERS = 2


class Resistance(Model):
    bashing: int = 0
    lethal: int = 0
    flush: int = 0
    chaos: int = 0


class Hit(Model):
    """Damage on its way to one target."""

    amount: NonNegativeInt
    type: DamageType
    attacker: str | None = None
    attacker_is_npc: bool = False
    penetrating: bool = False
    elemental: bool = False
    ignores_armor: bool = False
    ignores_boons: bool = False
    harms_epic: bool = False
    flat: bool = False
    """Whether the attacker's tier leaves it as it is, as with a chase's fatigue."""
    degrees: NonNegativeInt = 0
    """Of an epic Strive, to add once the amount has been turned into lethal."""


def manner_of(source: Hit | Boon) -> str:
    """The word that goes before its type of damage, with a space after it."""
    return "elemental " if source.elemental else "penetrating " if source.penetrating else ""


class Persuasion(Model):
    """A Friendly or a Fiction, which stays until the GM clears it."""

    id: str
    f: Literal["friendly", "fiction"]
    by: str | None
    text: str


class Sheet(Model):
    resolve: Face = 4
    willpower: Face = 4
    armor: Armor = "none"
    resistance: Resistance = Resistance()
    elemental_immunity: bool = False
    heroic: bool = False
    attributes: Attributes = Attributes()
    threat: Threat = Threat()
    nature: Nature = Nature()
    giant: bool = False
    side: Side = "party"
    boons: tuple[Boon, ...] = ()
    whispers: tuple[Whisper, ...] = ()

    power: int | None = None
    """None for a player character, as is `disposition`."""
    disposition: Disposition | None = None
    """Toward any player character who is not in `dispositions`."""
    dispositions: dict[str, Disposition] = {}
    members: Members | None = None
    """Those of a mob who still stand. Its stamina die is on the tier of the last of them."""
    mustered: Members | None = None
    """The most members that the mob has had."""
    tiers: Tiers | None = None
    """An epic character's body tiers."""

    stamina: Die = Die(tiers_left=3, value=4)
    poise: Die = Die(tiers_left=3, value=4)
    clamped: tuple[TrackName, ...] = ()
    """Tracks whose die is at the top only because its maximum was lowered while it was hurt."""
    rivening: PositiveInt | None = None
    """While it is set, the two dice above are off the sheet and count for nothing."""
    riven_by: tuple[int, ...] = ()
    """The events of the actions that have moved an opponent's rivening die, each only once."""
    knocked_out: bool = False
    shattered: bool = False
    dead: bool = False
    forced: F | None = None
    persuasions: tuple[Persuasion, ...] = ()
    warmed_to: tuple[str, ...] = ()
    """Those toward whom Friendly has raised the disposition this scene."""
    queue: tuple[Hit, ...] = ()
    """Hits that arrived while a prompt was waiting."""

    @model_validator(mode="after")
    def _dice_stand_on_their_tracks(self) -> Self:
        for track in TIERS:
            die = self.die(track)
            if die.tiers_left > self.height(track) or die.value > self.most(track):
                raise ValueError(f"the {track} die is off its track")
        return self

    @property
    def is_mob(self) -> bool:
        return self.members is not None

    @property
    def is_epic(self) -> bool:
        return self.tiers is not None

    @property
    def has_named_tiers(self) -> bool:
        return not (self.is_mob or self.is_epic)

    @property
    def defeated(self) -> bool:
        return self.members == 0

    @property
    def attack_power(self) -> int | None:
        """A mob's power number when it acts and its numbers help."""
        return None if self.members is None else (self.power or 0) + self.members

    @property
    def gone(self) -> str | None:
        """Why nothing more can happen to them."""
        return "dead" if self.dead else "defeated" if self.defeated else None

    def die(self, track: TrackName) -> Die:
        return self.stamina if track == "stamina" else self.poise

    def most(self, track: TrackName) -> int:
        return self.resolve if track == "stamina" else self.willpower

    def height(self, track: TrackName) -> int:
        """How many tiers the track has."""
        if track == "stamina":
            return self.mustered or self.tiers or len(TIERS[track])
        return MOB_FACE_TIERS if self.is_mob else len(TIERS[track])

    def points(self, track: TrackName) -> int:
        return self.die(track).points(self.most(track))

    def is_unhurt(self, track: TrackName) -> bool:
        at_the_top = self.points(track) == self.height(track) * self.most(track)
        return at_the_top and track not in self.clamped

    def tier(self, track: TrackName) -> TierName | None:
        """The tier whose bonus or penalty applies, if any does."""
        applies = self.has_named_tiers and not self.rivening
        return tier_of(track, self.die(track)) if applies else None

    def place(self, track: TrackName) -> str:
        """Where the die stands, in words."""
        die = self.die(track)
        if self.has_named_tiers:
            return f"{tier_of(track, die)} {die.value}"
        return f"{die.value} on tier {die.tiers_left}"

    def rested(self) -> "Sheet":
        return self.but(
            stamina=Die(tiers_left=self.height("stamina"), value=self.resolve),
            poise=Die(tiers_left=self.height("poise"), value=self.willpower),
        )


_HALVING = OnForms(
    label="A fainting attacker's damage",
    hint="",
    options={"down": "Halved, rounding down", "up": "Halved, rounding up"},
)
_CAP = OnForms(label="The rivening die", hint="", options={"6": "Stops at 6", "none": "No limit"})
_TRUTH = OnForms(
    options={"call": "Passes the call", "ask": "Named only", "off": "Not used"},
    meanings={
        "call": "1 to 3 gives the next call to the GM, and 4 to 6 to a player.",
        "ask": "The player names Light on every roll, and Truth moves nothing.",
        "off": "The higher die is always Light.",
    },
)


class HouseRules(table.HouseRules):
    halving: Annotated[Literal["down", "up"], _HALVING] = "down"
    """How a fainting attacker's halved damage is rounded."""
    rivening_cap: Annotated[Literal["6", "none"], BeforeValidator(str), _CAP] = "6"
    """The highest that the rivening die can go."""
    saves_move_rivening: bool = False
    """Whether contested saves move the rivening die, as contested tests do."""
    truth: Annotated[Literal["call", "ask", "off"], _TRUTH] = Field("call", title="The Truth die")
    """With `call` it says which side has the next call. With `ask` it moves nothing. With `off`
    the higher die is always Light."""
    npc_tiers: bool = Field(False, title="NPCs' face tiers count")
    """Whether masque adds 1 to an NPC's power, and breaking changes its degrees."""


Character = table.Character[Sheet]
Table = table.Table[Sheet, HouseRules]
Figure = figure.Figure[Sheet, HouseRules]
Play = play.Play[Sheet, HouseRules]
FormPlan = form_plan.FormPlan[Sheet, HouseRules]
