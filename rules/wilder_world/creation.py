"""The steps in making a character, and the stats that matter most for each kind."""

from rules.core.creation import WHO, Step


def _paths(*fields: str) -> tuple[str, ...]:
    return tuple(f"sheet.{each}" for each in fields)


STEPS = (
    WHO,
    Step(
        "body",
        "Body",
        "You have 9 HP and your bonus. An average stat is 2.",
        _paths("hp_bonus", "toughness", "defense", "armor", "mental_defense"),
    ),
    Step(
        "fighting",
        "Fighting",
        "An attack or a guard is a d6 and one of these.",
        _paths("prowess", "mental_attack", "reflexes", "esoteric_stat"),
    ),
    Step(
        "abilities",
        "Abilities",
        "What your Special Abilities add. Most of these stay at 0.",
        _paths(
            *("attack_bonus", "block_bonus", "parry_bonus", "dodge_bonus"),
            *("treats_points", "treats_people"),
        ),
    ),
)
LEADING = {
    "pc": _paths("hp_bonus", "toughness", "prowess", "reflexes", "defense", "armor"),
    "npc": _paths("base_hp", "prowess", "defense", "armor", "toughness", "reflexes"),
    "minor_npc": _paths("base_hp", "prowess", "defense", "armor"),
}
