"""The foes that a new library starts with."""

from typing import Any

FOES: tuple[dict[str, Any], ...] = (
    {
        "name": "Thug",
        "kind": "npc",
        "gm_notes": "Paid to frighten, and not enough to bleed.",
        "sheet": {"willpower": 3, "vice": "Greed"},
    },
    {
        "name": "Inquisitor",
        "kind": "npc",
        "gm_notes": "Spends Willpower freely, and never doubts.",
        "sheet": {"willpower": 8, "virtue": "Faith", "vice": "Pride"},
    },
    {
        "name": "Gutter Imp",
        "kind": "npc",
        "gm_notes": "Steals what it is told not to touch.",
        "sheet": {"willpower": 2, "size": "small", "vice": "Envy"},
    },
    {
        "name": "Barrow Troll",
        "kind": "npc",
        "gm_notes": "Sleeps by day under whatever is heaviest.",
        "sheet": {"willpower": 4, "size": "huge", "vice": "Gluttony"},
    },
)
