"""The foes that a new library starts with."""

from typing import Any

FOES: tuple[dict[str, Any], ...] = (
    {
        "name": "Cutpurse",
        "kind": "npc",
        "gm_notes": "Strikes once and makes for the crowd.",
        "sheet": {"max_health": 6, "max_vigor": 4, "apparel_quality": 1},
    },
    {
        "name": "Mercenary",
        "kind": "npc",
        "gm_notes": "Fights for as long as the pay looks likely.",
        "sheet": {"max_health": 12, "max_vigor": 4, "armor_quality": 3},
    },
    {
        "name": "Frost Hound",
        "kind": "creature",
        "gm_notes": "Hunts in threes, and keeps clear of torches.",
        "sheet": {"max_health": 8, "max_vigor": 5, "cold_resistance": 3},
    },
    {
        "name": "Kiln Golem",
        "kind": "creature",
        "gm_notes": "Guards one doorway, and never leaves it.",
        "sheet": {"max_health": 24, "max_vigor": 2, "armor_quality": 5, "fire_resistance": 4},
    },
)
