"""A rivening opponent never rolls, so the rolls made against them move their die."""

from rules.core.question import Answer, Asking, Option, Question
from rules.core.sight import Sight
from rules.twe.conflict import facts
from rules.twe.conflict.action import Action
from rules.twe.rivening import FAILURE_TAKES, SUCCESS_ADDS, Result, riven
from rules.twe.sheet import Character, Figure, Table


def warn_of_death(actor: Figure) -> None:
    if actor.sheet.rivening and actor.sheet.rivening <= FAILURE_TAKES:
        actor.tell(facts.RISKS_DEATH)


def riven_opponent(who: Figure, action: Action, *, acted: bool, success: bool) -> None:
    """An action on several characters moves the die once, by the first save that is made."""
    counts = action.rivening if acted else who.play.house_rules.saves_move_rivening
    if not (counts and who.sheet.rivening) or action.event in who.sheet.riven_by:
        return
    result: Result = "success" if success else "failure"
    if action.by_gm or who.play.sender.is_gm:
        who.set(riven_by=(*who.sheet.riven_by, action.event))
        riven(who, who.sheet.rivening, result)
    else:
        # A player's unasked roll changes nobody else by itself.
        who.tell(facts.MAY_RIVEN, result=result)
        who.ask_of(None, CountRivening(result=result), waits=False)


class CountRivening(Question):
    key = "count_rivening"
    doing = ""

    result: Result

    def options(self) -> tuple[str, ...]:
        return ("count", "pass")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        hint = f"The die gains {SUCCESS_ADDS}."
        if self.result == "failure":
            kills = (character.sheet.rivening or 0) <= FAILURE_TAKES
            hint = f"The die loses {FAILURE_TAKES}{', which kills' if kills else ''}."
        return Asking(
            f"A player's roll was a {self.result} for {sight.name(character.id)}, who is rivening.",
            {"count": Option("Count it", hint), "pass": Option("Leave the die")},
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        if answer.option == "count" and who.sheet.rivening:
            riven(who, who.sheet.rivening, self.result)
        else:
            who.tell(facts.RIVEN_WAIVED)
