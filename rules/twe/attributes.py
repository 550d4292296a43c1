"""An attribute as it counts, after afflictions."""

from rules.twe.sheet import Character
from rules.twe.traits import LESSER, Attribute

ZEROED_BY: dict[Attribute, str] = {
    "beauty": "dispirited",
    "strength": "panicked",
    "wisdom": "terrified",
    **dict.fromkeys(LESSER, "stilled"),
}


def zeroed_by(character: Character, attribute: Attribute) -> str | None:
    affliction = ZEROED_BY[attribute]
    return affliction if any(each.key == affliction for each in character.afflictions) else None


def effective(character: Character, attribute: Attribute) -> int:
    stored: int = getattr(character.sheet.attributes, attribute)
    return 0 if zeroed_by(character, attribute) else stored
