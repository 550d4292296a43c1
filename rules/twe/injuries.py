"""The critical wound and affliction tables."""

from dataclasses import dataclass
from typing import Literal

from rules.core.figure import Harm
from rules.twe import facts
from rules.twe.moving import lapse_offer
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
KILLED = 12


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


def look_up(harm: Harm, total: int) -> str:
    return next(key for key, row in INJURIES.items() if row.harm == harm and total in row.rolls)


def injure(who: Figure, key: str, dice: tuple[int, ...] = ()) -> None:
    harm = INJURIES[key].harm
    who.injure(harm, key, dice)
    who.tell(facts.INJURED, injury=key)
    if harm == "wounds":
        lapse_offer(who)


def roll_for_life(who: Figure, harm: Harm) -> bool:
    """Roll on a table where 12 kills. True if the character lives."""
    dice = who.roll(2)
    if sum(dice) == KILLED:
        kill(who)
        return False
    injure(who, look_up(harm, sum(dice)), dice)
    return True


def roll_by_choice(who: Figure, harm: Harm) -> None:
    """Roll for an injury taken willingly, which never kills."""
    while sum(dice := who.roll(2)) == KILLED:
        who.tell(facts.REROLLS)
    injure(who, look_up(harm, sum(dice)), dice)


def kill(who: Figure) -> None:
    who.close(*who.prompts)
    who.set(dead=True, rivening=None, knocked_out=False, shattered=False, forced=None, queue=())
    who.tell(facts.DIES)
