"""A character's rules state."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from rules.core import figure, form_plan, play, table
from rules.core.fields import OnForms
from rules.core.model import Model

Kind = Literal["pc", "npc", "minor_npc"]
MINOR = "minor_npc"
DamageType = Literal["physical", "mental"]
Guard = Literal["block", "parry", "dodge", "esoteric"]
Fate = Literal["unconscious", "disabled", "gives_up", "killed"]

BASE_HP = 9
AVERAGE = 2


class Sheet(Model):
    base_hp: int = BASE_HP
    hp_bonus: int = 0
    toughness: int = AVERAGE
    prowess: int = AVERAGE
    attack_bonus: int = 0
    mental_attack: int = AVERAGE
    defense: int = AVERAGE
    armor: int = 0
    mental_defense: int = AVERAGE
    reflexes: int = AVERAGE
    block_bonus: int = 0
    parry_bonus: int = 0
    dodge_bonus: int = 0
    esoteric_stat: int = AVERAGE
    treats_points: int = 0
    treats_people: int = 0

    physical: NonNegativeInt = 0
    """HP lost in this fight. A minor NPC keeps all of theirs here."""
    mental: NonNegativeInt = 0
    felled_by_force: bool = False
    """Whether a physical blow reached 0 HP in this fight."""
    guard: Guard | None = None
    fate: Fate | None = None
    wound_points: NonNegativeInt = 0
    """More than full HP only if those have been lowered since."""
    fresh: NonNegativeInt = 0
    """How many of the wound points can be treated, until scene `fresh_until` ends."""
    fresh_until: int = 0
    fresh_from_hazards: NonNegativeInt = 0
    """How many of the fresh ones this scene's hazards gave. A fight in it keeps them fresh."""
    points_treated: NonNegativeInt = 0
    people_treated: tuple[str, ...] = ()
    hazard_points_treated: NonNegativeInt = 0
    """How much of each allowance went on this scene's hazards. It stays spent after a fight."""
    hazard_people_treated: tuple[str, ...] = ()
    dead: bool = False

    @property
    def full_hp(self) -> int:
        return self.base_hp + self.hp_bonus

    @property
    def max_hp(self) -> int:
        return max(0, self.full_hp - self.wound_points)

    @property
    def hp(self) -> int:
        return max(0, self.max_hp - self.physical - self.mental)

    @property
    def can_fight(self) -> bool:
        return self.hp > 0 and not self.dead

    def fresh_in(self, scene: int) -> int:
        return min(self.fresh, self.wound_points) if scene <= self.fresh_until else 0

    def attack(self, type_: DamageType) -> int:
        return self.prowess + self.attack_bonus if type_ == "physical" else self.mental_attack

    def static_defense(self, type_: DamageType) -> int:
        return self.defense + self.armor if type_ == "physical" else self.mental_defense

    def guarding(self, guard: Guard) -> int:
        """What a defense roll adds to its die."""
        if guard == "esoteric":
            return self.esoteric_stat
        bonuses = {"block": self.block_bonus, "parry": self.parry_bonus, "dodge": self.dodge_bonus}
        return self.reflexes + bonuses[guard]


Stat = Annotated[int, Field(ge=0, le=20)]
_BASE_HP = OnForms(kinds=("npc", MINOR), hint="A hero's is 9.")
_HP_BONUS = OnForms(hint="0 to 11, from the physical stats.")
_POINTS = OnForms(label="Wounds treated", hint="Each scene, in all.")
_PEOPLE = OnForms(label="People treated", hint="Each scene, for 1 wound each.")


class SheetEdit(Model):
    hp_bonus: Annotated[Annotated[int, Field(ge=0, le=11)] | None, _HP_BONUS] = Field(
        None, title="HP bonus"
    )
    """From the physical stats, 0 to 11."""
    base_hp: Annotated[Annotated[int, Field(ge=1, le=99)] | None, _BASE_HP] = Field(
        None, title="Base HP"
    )
    """Always 9 for a player character. An NPC may have fewer, or many more."""
    toughness: Annotated[Stat | None, OnForms(hint="Damage that leaves no wound.")] = None
    """Physical damage up to this leaves no wound."""
    prowess: Annotated[Stat | None, OnForms(hint="Added to physical attacks.")] = None
    attack_bonus: Annotated[Stat | None, OnForms(hint="From Special Abilities.")] = None
    """From Special Abilities, on physical attacks."""
    mental_attack: Annotated[Stat | None, OnForms(hint="Added to mental attacks.")] = None
    """The stat and bonuses added to a mental attack roll."""
    defense: Annotated[Stat | None, OnForms(hint="What an attack must beat.")] = None
    armor: Annotated[Stat | None, OnForms(hint="Added to defense.")] = None
    mental_defense: Annotated[Stat | None, OnForms(hint="Against mental attacks.")] = None
    reflexes: Annotated[Stat | None, OnForms(hint="To block, parry or dodge.")] = None
    block_bonus: Stat | None = None
    parry_bonus: Stat | None = None
    dodge_bonus: Stat | None = None
    esoteric_stat: Annotated[Stat | None, OnForms(hint="For a mystic shield or the like.")] = None
    """Stands in for Reflexes in an esoteric defense, such as a mystic shield."""
    treats_points: Annotated[Stat | None, _POINTS] = Field(None, title="Treats points")
    """Wound points that they can treat each scene."""
    treats_people: Annotated[Stat | None, _PEOPLE] = Field(None, title="Treats people")
    """People that they can treat each scene, for 1 wound point each."""


Character = table.Character[Sheet]
Table = table.Table[Sheet, table.HouseRules]
Figure = figure.Figure[Sheet, table.HouseRules]
Play = play.Play[Sheet, table.HouseRules]
FormPlan = form_plan.FormPlan[Sheet, table.HouseRules]
