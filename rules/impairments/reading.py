"""A sheet, and the Engagement, as the API gives them."""

from typing import get_args

from rules.core.model import Model
from rules.impairments.conditions import is_prone
from rules.impairments.hindrance import hindrance
from rules.impairments.sheet import (
    Aspect,
    Character,
    Condition,
    HouseRules,
    Malady,
    PhysicalAspect,
    SheetEdit,
)
from rules.impairments.trauma import is_too_troubled


class TraumaReading(Model):
    id: str
    key: str
    text: str
    aspect: PhysicalAspect | None = None


class HindranceReading(Model):
    action: int
    """Before conditions that bear only on some Actions. `attempt` totals those too."""
    check: int
    """Also for a Test."""


class ImpairmentsSheet(SheetEdit):
    health: int
    vigor: int
    conditions: dict[Condition, int]
    """Only those with a rank."""
    sources: dict[Condition, str]
    hindrance: dict[Aspect, HindranceReading]
    prone: bool
    asleep: bool
    collapsing: bool
    traumas: list[TraumaReading]
    recover_or_retire: bool
    maladies: tuple[Malady, ...]


class EngagementReading(Model):
    round: int | None
    """Null outside an Engagement."""
    is_held_up: bool = False
    """Whether the World's Turn waits for a choice that the reader knows of."""


def read(character: Character, rules: HouseRules) -> ImpairmentsSheet:
    sheet = character.sheet
    as_stored = ("health", "vigor", "conditions", "sources", "asleep", "collapsing", "maladies")
    return ImpairmentsSheet(
        **{field: getattr(sheet, field) for field in (*SheetEdit.model_fields, *as_stored)},
        hindrance={
            aspect: HindranceReading(
                action=hindrance(character, rules, aspect, "action").total,
                check=hindrance(character, rules, aspect, "check").total,
            )
            for aspect in get_args(Aspect)
        },
        prone=is_prone(sheet, rules),
        traumas=[
            TraumaReading(id=each.id, key=each.key, **each.detail)
            for each in character.afflictions + character.wounds
        ],
        recover_or_retire=is_too_troubled(character),
    )
