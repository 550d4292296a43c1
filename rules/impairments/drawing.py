"""A sheet as the templates lay it out."""

from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from rules.core.ruleset import Term
from rules.impairments.conditions import highest_rank, is_prone
from rules.impairments.glossary import GLOSSARY
from rules.impairments.hindrance import SICKNESSES, Hindrance, hindrance
from rules.impairments.sheet import (
    SOURCED,
    Aspect,
    Bar,
    Character,
    Condition,
    HouseRules,
    Malady,
    MentalCondition,
    NaturalCondition,
    PhysicalAspect,
    PhysicalCondition,
    Sheet,
)
from rules.impairments.trauma import MOST_TROUBLES, describe, is_invoked, is_too_troubled

FAMILIES = {"physical": PhysicalCondition, "mental": MentalCondition, "natural": NaturalCondition}
SICKNESS_HINDERS = {
    "physical": "Hinders Physical Aspects.",
    "all": "Hinders all Actions.",
    "hearing": "Hinders Actions that need hearing.",
}
MOST_NOTCHES = 30
"""A longer bar is drawn unbroken."""
MOST_BUTTONS = {"health": 15, "vigor": 10}
"""More would push a phone's bars under a prompt, so a longer bar is stepped or typed."""


@dataclass(frozen=True)
class BarDrawing:
    key: Bar
    left: int
    most: int

    @property
    def notches(self) -> range:
        return range(1, self.most + 1 if self.most <= MOST_NOTCHES else 0)

    @property
    def has_buttons(self) -> bool:
        return 0 < self.most <= MOST_BUTTONS[self.key]


@dataclass(frozen=True)
class Ranked:
    key: Condition
    family: str
    rank: int
    meaning: str
    source: str
    can_rise: bool

    @property
    def has_source(self) -> bool:
        return self.key in SOURCED


@dataclass(frozen=True)
class Hindered:
    aspect: Aspect
    is_physical: bool
    action: Hindrance
    check: Hindrance


@dataclass(frozen=True)
class Mark:
    id: str
    key: str
    term: Term
    aspect: PhysicalAspect | None
    """A Scar's, once it is chosen."""
    is_invoked: bool


@dataclass(frozen=True)
class Drawing:
    """Worked out on demand, since a card shows only a little of it."""

    character: Character
    rules: HouseRules
    engaged: bool

    physical_aspects = get_args(PhysicalAspect)

    @property
    def state(self) -> Sheet:
        return self.character.sheet

    @property
    def bars(self) -> list[BarDrawing]:
        return [BarDrawing(b, self.state.left(b), self.state.most(b)) for b in get_args(Bar)]

    @cached_property
    def conditions(self) -> list[Ranked]:
        return [
            self._ranked(key, family) for family, keys in FAMILIES.items() for key in get_args(keys)
        ]

    @property
    def held(self) -> list[Ranked]:
        return [each for each in self.conditions if each.rank]

    @property
    def aspects(self) -> list[Hindered]:
        character, rules = self.character, self.rules
        return [
            Hindered(
                aspect,
                aspect in self.physical_aspects,
                hindrance(character, rules, aspect, "action"),
                hindrance(character, rules, aspect, "check"),
            )
            for aspect in get_args(Aspect)
        ]

    @property
    def applies(self) -> list[Term]:
        sheet = self.state
        out = sheet.unconscious and not (sheet.asleep or sheet.dead)
        return [GLOSSARY["unconscious"], *self.reminders] if out else self.reminders

    @property
    def reminders(self) -> list[Term]:
        """What holds that the status does not already say."""
        sheet = self.state
        states = {
            "collapsing": sheet.collapsing,
            "asleep": sheet.asleep,
            "prone": is_prone(sheet, self.rules),
            "too_troubled": is_too_troubled(self.character),
        }
        return [GLOSSARY[state] for state, holds in states.items() if holds and not sheet.dead]

    @property
    def maladies(self) -> list[tuple[Malady, list[Term]]]:
        """Each with its forms of contact."""
        return [(m, [GLOSSARY[form] for form in m.contact]) for m in self.state.maladies]

    @property
    def being_tested(self) -> list[str]:
        """The ids of the maladies whose Test is open."""
        return [each.work["malady"] for each in self.character.prompts if "malady" in each.work]

    @property
    def worst_hindrance(self) -> int:
        return max(each.action.total for each in self.aspects)

    @property
    def marks(self) -> list[Mark]:
        return [
            Mark(
                each.id,
                each.key,
                describe(each),
                each.detail.get("aspect"),
                is_invoked(self.character, each),
            )
            for each in self.character.afflictions + self.character.wounds
        ]

    @property
    def unplaced_scars(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.key == "scar" and not mark.aspect]

    @property
    def troubles(self) -> list[bool]:
        """One place for each Trouble up to the limit, true where it is taken."""
        return [place < len(self.character.afflictions) for place in range(MOST_TROUBLES)]

    def _ranked(self, key: Condition, family: str) -> Ranked:
        rules, rank = self.rules, self.state.rank(key)
        sickness = SICKNESS_HINDERS[rules.sickness_hinders]
        meaning = sickness if key in SICKNESSES else GLOSSARY[key].meaning
        source = self.state.sources.get(key, "")
        return Ranked(key, family, rank, meaning, source, rank < highest_rank(rules))
