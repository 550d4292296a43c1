"""The critical wound and affliction tables."""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Literal

from rules.core.figure import Harm
from rules.core.question import Question
from rules.twe import facts
from rules.twe.boons import drop_what_cannot_be_held
from rules.twe.effects import drop_out
from rules.twe.moving import lapse_offer
from rules.twe.odds import Roll, chances
from rules.twe.sheet import Figure

InjuryKey = Literal[
    "cut_down",
    "crippled",
    "run_through",
    "blinded",
    "dispirited",
    "panicked",
    "terrified",
    "stilled",
]
KILLS = 12
DEATH = "death"


@dataclass(frozen=True)
class Row:
    harm: Harm
    rolls: range
    effect: str


INJURIES: dict[str, Row] = {
    "cut_down": Row(
        "wounds", range(2, 5), "Moves only slowly, as a major action; -3 AP where speed matters."
    ),
    "crippled": Row("wounds", range(5, 8), "Holds nothing: no weapon, shield or tool."),
    "run_through": Row("wounds", range(8, 10), "Stamina cannot rise above fainting."),
    "blinded": Row("wounds", range(10, 12), "-3 AP where the senses matter, -6 for sight."),
    "dispirited": Row("afflictions", range(2, 5), "Beauty counts as 0."),
    "panicked": Row("afflictions", range(5, 8), "Strength counts as 0."),
    "terrified": Row("afflictions", range(8, 10), "Wisdom counts as 0."),
    "stilled": Row("afflictions", range(10, 12), "Honor, valor and initiative count as 0."),
}


def consult(harm: Harm, roll: Roll, *, by_choice: bool) -> tuple[str, tuple[int, ...]]:
    """The row that the dice give, and those dice. An injury taken by choice rerolls a 12."""
    dice = roll()
    while by_choice and sum(dice) == KILLS:
        dice = roll()
    rows = (key for key, row in INJURIES.items() if row.harm == harm and sum(dice) in row.rolls)
    return next(rows, DEATH), dice


@cache
def injury_odds(harm: Harm, *, by_choice: bool) -> str:
    odds = chances(lambda roll: consult(harm, roll, by_choice=by_choice)[0])
    return ", ".join(f"{key.replace('_', ' ').title()} {chance}" for key, chance in odds.items())


def injure(who: Figure, key: str, dice: tuple[int, ...] = (), **detail: object) -> None:
    harm = INJURIES[key].harm
    who.injure(harm, key, dice, **detail)
    who.tell(facts.INJURED, injury=key)
    if harm == "wounds":
        lapse_offer(who)
        drop_what_cannot_be_held(who)


def roll_for_life(who: Figure, harm: Harm) -> bool:
    """Roll on a table where 12 kills. True if the character lives."""
    key, dice = consult(harm, lambda: who.roll(2), by_choice=False)
    if key == DEATH:
        kill(who)
    else:
        injure(who, key, dice)
    return key != DEATH


def roll_by_choice(who: Figure, harm: Harm, **detail: object) -> None:
    """Roll for an injury taken willingly, which never kills."""
    key, dice = consult(harm, lambda: who.roll(2), by_choice=True)
    injure(who, key, dice, **detail)


def kill(who: Figure) -> None:
    who.close(*who.prompts)
    who.set(dead=True, rivening=None, knocked_out=False, shattered=False, forced=None, queue=())
    who.tell(facts.DIES)
    drop_out(who)


class RollsForInjury(Question):
    """A choice with an option that rolls on one of the two tables."""

    harm: ClassVar[Harm] = "wounds"
    by_choice: ClassVar[bool] = False

    @property
    def odds(self) -> str:
        return injury_odds(self.harm, by_choice=self.by_choice)
