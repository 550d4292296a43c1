"""The health track: its boxes for each size, and the penalties of the last one marked."""

from dataclasses import dataclass
from typing import Literal, get_args

from rules.straalara.sheet import DamageType, HouseRules, Sheet

Level = Literal[
    "uninjured", "bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated"
]
LEVELS: tuple[Level, ...] = get_args(Level)
DICE_PENALTY: dict[Level, int | None] = dict(
    zip(LEVELS, (0, 0, -1, -1, -2, -2, -5, None), strict=True)
)
MOVEMENT: dict[Level, str] = {
    "injured": "running speed is halved",
    "wounded": "no running, and no moving then attacking",
    "mauled": "top speed is halved",
    "crippled": "cannot move",
}
SIGNS: dict[DamageType, str] = {"aggravated": "*", "lethal": "X", "bashing": "/"}
"""Gravest first."""


@dataclass(frozen=True)
class Track:
    sheet: Sheet
    rules: HouseRules

    @property
    def boxes(self) -> tuple[Level, ...]:
        boxes = LEVELS if self.rules.uninjured_box else LEVELS[1:]
        return {"small": boxes[2:], "normal": boxes, "huge": boxes[:1] * 2 + boxes}[self.sheet.size]

    @property
    def marks(self) -> tuple[DamageType, ...]:
        # A change of size or house rule may have left more wounds than boxes.
        return self.sheet.marks[: len(self.boxes)]

    @property
    def overflow(self) -> int:
        return self.sheet.overflow + len(self.sheet.marks) - len(self.marks)

    @property
    def signs(self) -> str:
        return " ".join(SIGNS[mark] for mark in self.marks)

    @property
    def level(self) -> Level:
        return self.boxes[len(self.marks) - 1] if self.marks else "uninjured"

    @property
    def incapacitated(self) -> bool:
        return self.level == "incapacitated"

    @property
    def why_helpless(self) -> str | None:
        if self.sheet.dead:
            return "dead"
        if self.sheet.torpor:
            return "in torpor"
        return "incapacitated" if self.incapacitated else None

    @property
    def is_penalised(self) -> bool:
        """Whether the wounds cost any dice, before Willpower overcomes them."""
        return DICE_PENALTY[self.level] != 0

    @property
    def dice_penalty(self) -> int | None:
        """None for no actions at all. Penalties do not add up."""
        penalty = DICE_PENALTY[self.level]
        return 0 if penalty and self.sheet.overcoming_injury else penalty

    @property
    def movement(self) -> list[str]:
        """The limits of every level down to this one."""
        if self.sheet.overcoming_injury and not self.incapacitated:
            return []
        reached = LEVELS[: LEVELS.index(self.level) + 1]
        return [limit for level, limit in MOVEMENT.items() if level in reached]
