"""The single die that stands in for both tracks while a character burns."""

from typing import Literal

from rules.core.command import Command, Subject
from rules.core.refusals import AgainstRules
from rules.twe import facts
from rules.twe.injuries import kill
from rules.twe.sheet import Figure, Play
from rules.twe.track import Die

STARTS_AT = 2
SUCCESS_ADDS = 1
FAILURE_TAKES = 2

Result = Literal["success", "failure"]


def begin_rivening(who: Figure) -> None:
    who.set(rivening=STARTS_AT, knocked_out=False)
    who.tell(facts.RIVENS, value=STARTS_AT)


def riven(who: Figure, die: int, result: Result) -> None:
    value = die + SUCCESS_ADDS if result == "success" else die - FAILURE_TAKES
    if result == "success" and who.play.house_rules.rivening_cap == "6":
        value = max(die, min(value, 6))
    if value > 0:
        who.set(rivening=value)
        who.tell(facts.RIVEN, result=result, value=value)
    else:
        who.tell(facts.BURNS_OUT)
        kill(who)


def end_rivening(who: Figure) -> None:
    resolve, willpower = who.sheet.resolve, who.sheet.willpower
    who.set(
        rivening=None,
        stamina=Die(tiers_left=1, value=resolve),
        poise=Die(tiers_left=1, value=willpower),
    )
    who.tell(facts.COOLS, stamina=resolve, poise=willpower)


class Riven(Command):
    """Move the rivening die for a contested test: a success adds 1, a failure takes 2."""

    label = "Riven"
    for_players = True

    action: Literal["riven"] = "riven"
    character: Subject
    result: Result

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        play.entered_result()
        if who.sheet.rivening is None:
            raise AgainstRules("{who} is not rivening.", who=who)
        who.require_no_waiting_prompt()
        riven(who, who.sheet.rivening, self.result)
