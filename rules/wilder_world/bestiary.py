"""The foes that a new library starts with."""

from typing import Any

FOES: tuple[dict[str, Any], ...] = (
    {
        "name": "Footpad",
        "kind": "minor_npc",
        "gm_notes": "Brave only in company.",
        "sheet": {"base_hp": 4, "prowess": 2, "reflexes": 2},
    },
    {
        "name": "Grey Wolf",
        "kind": "minor_npc",
        "gm_notes": "Dodges, waits and goes for the legs.",
        "sheet": {"base_hp": 6, "prowess": 3, "reflexes": 4, "dodge_bonus": 1},
    },
    {
        "name": "Road Warden",
        "kind": "npc",
        "gm_notes": "Gives one warning, and means it.",
        "sheet": {"hp_bonus": 5, "toughness": 2, "prowess": 4, "armor": 2, "block_bonus": 1},
    },
    {
        "name": "Marsh Witch",
        "kind": "npc",
        "gm_notes": "Attacks the mind, and bargains when she is hurt.",
        "sheet": {"hp_bonus": 2, "mental_attack": 5, "mental_defense": 4, "esoteric_stat": 4},
    },
)
