"""The foes that a new library starts with. A number that a table's game lacks is ignored."""

from typing import Any

FOES: tuple[dict[str, Any], ...] = (
    {
        "name": "Ruffian",
        "kind": "npc",
        "gm_notes": "Brave in company.",
        "sheet": {"max": {"hit_points": 4}},
    },
    {
        "name": "Sellsword",
        "kind": "npc",
        "gm_notes": "Fights well, for as long as the pay holds.",
        "sheet": {"numbers": {"might": 2, "armor": 1}, "max": {"hit_points": 8}},
    },
    {
        "name": "Schemer",
        "kind": "npc",
        "gm_notes": "Has already promised you to somebody else.",
        "sheet": {"numbers": {"might": 0, "wits": 3}, "max": {"hit_points": 5}},
    },
    {
        "name": "Horror",
        "kind": "npc",
        "gm_notes": "Is heard a scene before it is seen.",
        "sheet": {"numbers": {"might": 4, "armor": 2}, "max": {"hit_points": 20}},
    },
)
