"""Falling unconscious, the Check on Death's Door, and death."""

from typing import Literal

from rules.core import phrases
from rules.core.command import Command, Subject
from rules.core.question import Answer, Asking, Option
from rules.core.refusals import AgainstRules
from rules.core.sight import Sight
from rules.impairments import facts
from rules.impairments.hindrance import notes_for
from rules.impairments.results import RollResult, ask_for_roll, outcomes
from rules.impairments.sheet import Character, Figure, Play, Table


def require_alive(who: Figure) -> None:
    if who.sheet.dead:
        raise AgainstRules("{who} is dead.", who=who)


def knock_out(who: Figure, *, asleep: bool = False) -> None:
    if not who.sheet.unconscious or who.sheet.asleep != asleep:
        who.tell(facts.SLEEPS if asleep else facts.KNOCKED_OUT)
    who.set(unconscious=True, asleep=asleep, collapsing=False)
    lapse_check(who)


def wake(who: Figure) -> None:
    if who.sheet.unconscious:
        who.tell(facts.WAKES)
    who.set(unconscious=False, asleep=False, collapsing=False)


def steady(who: Figure) -> None:
    if who.sheet.collapsing:
        who.set(collapsing=False)
        who.tell(facts.STEADIES)


def collapse(who: Figure) -> None:
    if who.sheet.collapsing:
        knock_out(who)


def lapse_check(who: Figure) -> bool:
    """Whether there was one."""
    checks = [each for each in who.prompts if each.question == DeathsDoor.key]
    who.close(*checks)
    return bool(checks)


def face_death(who: Figure) -> None:
    """The last step of a World's Turn in an Engagement."""
    sheet = who.sheet
    if sheet.health:
        return
    if not sheet.unconscious:
        who.tell(facts.MUST_CHECK)
        ask_for_roll(who, DeathsDoor(), waits=True)
    elif not sheet.vigor:
        _kill(who)


def _kill(who: Figure) -> None:
    who.set(dead=True, collapsing=False)
    who.close(*who.prompts)
    who.tell(facts.DIES)


class DeathsDoor(RollResult):
    key = "deaths_door"
    doing = "resolving a Death's Door Check"

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        return Asking(
            f"{sight.name(character.id)} is on Death's Door. Make an Endurance or a Resolve Check.",
            outcomes(
                table,
                sight,
                Option("Passed", "Still standing."),
                Option("Failed", "Falls unconscious during the next turn."),
            ),
            notes_for(table, character, sight, "check", "endurance", "resolve"),
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        who.play.entered_result()
        who.set(collapsing=answer.option == "fail")
        who.tell(facts.COLLAPSING if who.sheet.collapsing else facts.HOLDS_ON)


class MarkDead(Command):
    """Mark a creature dead, or alive again, whatever the rules say."""

    label = "Mark dead or alive"

    action: Literal["mark_dead"] = "mark_dead"
    character: Subject
    dead: bool

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        if self.dead == who.sheet.dead:
            who.tell(phrases.NO_CHANGE)
        elif self.dead:
            _kill(who)
        else:
            who.set(dead=False)
            who.tell(facts.LIVES)
