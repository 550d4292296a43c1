"""A sheet as the API gives it."""

from rules.core.model import Model
from rules.wilder_world.sheet import Character, Fate, Guard, SheetEdit
from rules.wilder_world.treatment import allowance
from rules.wilder_world.wounds import wounds_due


class Allowance(Model):
    points: int
    people: int


class WilderWorldSheet(SheetEdit):
    hp: int
    max_hp: int
    wound_points: int
    fresh_wounds: int
    """The wound points that can still be treated."""
    physical_damage: int
    """HP lost in this fight. All of a minor NPC's are here."""
    mental_damage: int
    wounds_due: int
    """The wound points that ending the fight now would give."""
    guard: Guard | None
    fate: Fate | None
    """What 0 HP meant for an NPC."""
    can_treat: Allowance
    """What is left of a healer's allowances this scene."""


def read(character: Character, scene: int) -> WilderWorldSheet:
    sheet = character.sheet
    return WilderWorldSheet(
        **{field: getattr(sheet, field) for field in SheetEdit.model_fields},
        hp=sheet.hp,
        max_hp=sheet.max_hp,
        wound_points=sheet.wound_points,
        fresh_wounds=sheet.fresh_in(scene),
        physical_damage=sheet.physical,
        mental_damage=sheet.mental,
        wounds_due=wounds_due(character),
        guard=sheet.guard,
        fate=sheet.fate,
        can_treat=Allowance(points=allowance(sheet, "points"), people=allowance(sheet, "people")),
    )
