"""The foes that a new library starts with. A number that a table's game lacks is ignored."""

from rules.custom.sheet import Sheet

NOTES = {
    "Ruffian": "Brave in company.",
    "Sellsword": "Fights well, for as long as the pay holds.",
    "Schemer": "Has already promised you to somebody else.",
    "Horror": "Is heard a scene before it is seen.",
}
FOES = tuple({"name": name, "kind": "npc", "gm_notes": notes} for name, notes in NOTES.items())
SHEETS = {
    "Ruffian": Sheet(numbers={"composure": 3}, max={"hit_points": 4, "strain": 1}),
    "Sellsword": Sheet(
        numbers={"might": 2, "armor": 1, "force": 3, "bold": 2}, max={"hit_points": 8}
    ),
    "Schemer": Sheet(numbers={"wits": 3, "guile": 4, "sly": 3}, max={"hit_points": 5, "strain": 2}),
    "Horror": Sheet(
        numbers={"might": 4, "armor": 2, "force": 5, "composure": 12, "bold": 4},
        max={"hit_points": 20, "harm": 8, "strain": 6},
    ),
}
