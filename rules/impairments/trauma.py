"""Trauma: Troubles are kept as afflictions, and Scars as critical wounds."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core import phrases
from rules.core.command import Command, Subject
from rules.core.fields import OnForms
from rules.core.model import Sentence
from rules.core.question import Answer, Asking, Option, Question
from rules.core.refusals import AgainstRules, Invalid, NotFound
from rules.core.ruleset import Term
from rules.core.scenes import InjuryId
from rules.core.sight import Sight
from rules.core.table import Injury
from rules.core.wording import isolated
from rules.impairments import facts
from rules.impairments.conditions import raise_to
from rules.impairments.consciousness import require_alive
from rules.impairments.hindrance import notes_for
from rules.impairments.results import RollResult, ask_for_roll, outcomes
from rules.impairments.sheet import (
    Character,
    Figure,
    FormPlan,
    PhysicalAspect,
    Play,
    Table,
    engagement_at,
)

MOST_TROUBLES = 6
TraumaKind = Literal["trouble", "scar"]
KIND = OnForms(
    meanings={
        "trouble": "Calls for a Resolve Check when invoked.",
        "scar": "Hinders a Physical Aspect by 1.",
    }
)
ASPECT = OnForms(label="It hinders", hint="", blank="Pick later", when={"trauma": ("scar",)})


def is_too_troubled(character: Character) -> bool:
    return len(character.afflictions) >= MOST_TROUBLES


def is_invoked(character: Character, trouble: Injury) -> bool:
    return any(each.work.get("trouble") == trouble.id for each in character.prompts)


def be_rid_of(who: Figure, trauma: Injury) -> None:
    who.cure(trauma)
    who.close(*(each for each in who.prompts if each.work.get("trouble") == trauma.id))


def describe(trauma: Injury) -> Term:
    name = trauma.key.title() + (f": {isolated(text)}" if (text := trauma.detail["text"]) else "")
    if trauma.key == "trouble":
        return Term(name, "When invoked, pass a Resolve Check or be Troubled.")
    if aspect := trauma.detail["aspect"]:
        return Term(name, f"Hinders {aspect.title()} Actions by 1.")
    return Term(name, "Hinders one Physical Aspect by 1, once it is chosen.")


def suffer_trauma(who: Figure) -> None:
    """Once in each Engagement and, outside one, once in each scene."""
    before, engagement = who.sheet, engagement_at(who.play)
    if who.kind == "creature":
        return
    if engagement:
        who.set(trauma_engagement=engagement.started)
    else:
        who.set(trauma_scene=who.play.scene)
    if who.sheet != before:
        who.tell(facts.TRAUMATISED)
        who.ask(Trauma())


def gain(who: Figure, trauma: str, text: str, aspect: str | None) -> None:
    who.tell(facts.GAINS, trauma=trauma)
    if text:
        who.tell(facts.QUOTED, text=text)
    if trauma == "scar":
        who.injure("wounds", "scar", text=text, aspect=aspect)
        return
    who.injure("afflictions", "trouble", text=text)
    if is_too_troubled(who.character):
        who.tell(facts.TOO_TROUBLED, count=len(who.afflictions))


def find(who: Figure, among: tuple[Injury, ...], wanted: str) -> Injury:
    found = next((each for each in among if wanted in (each.id, each.key)), None)
    if found is None:
        raise NotFound.at("injury", "{who} does not have it", who=who)
    return found


class Trauma(Question):
    key = "trauma"
    doing = "choosing a Trauma"

    def options(self) -> tuple[str, ...]:
        return ("trouble", "scar")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        return Asking(
            f"Death's Door leaves its mark on {sight.name(character.id)}.",
            {
                "trouble": Option("Take a Trouble", "Calls for Resolve Checks.", asks="What it is"),
                "scar": Option(
                    "Take a Scar",
                    "Hinders a Physical Aspect, picked next.",
                    asks="What it is",
                ),
            },
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        # A description is never searched for an Aspect: the sheet asks for one.
        word = answer.text.lower()
        gain(who, answer.option, answer.text, word if word in get_args(PhysicalAspect) else None)


class AddTrauma(Command):
    """Add a Trouble or a Scar that the story gave."""

    label = "Add a Trauma"
    for_players = True
    prepares = True

    action: Literal["add_trauma"] = "add_trauma"
    character: Subject
    trauma: Annotated[TraumaKind, KIND]
    text: Sentence = Field("", title="What it is")
    aspect: Annotated[PhysicalAspect | None, ASPECT] = None
    """What a Scar hinders."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        if self.aspect and self.trauma == "trouble":
            raise Invalid.at("aspect", "only a Scar hinders an Aspect")
        require_alive(who)
        play.by_hand(for_the_worse=True)
        gain(who, self.trauma, self.text, self.aspect)


class PlaceScar(Command):
    """Choose or change the Physical Aspect that a Scar hinders."""

    label = "Choose the Aspect"
    for_players = True
    prepares = True

    action: Literal["place_scar"] = "place_scar"
    character: Subject
    injury: InjuryId = Field(title="Scar")
    aspect: PhysicalAspect

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.help = "A Scar hinders Actions with one Physical Aspect by 1."
        if who := form.character("character"):
            free = (s for s in who.wounds if form.may_set_numbers or not s.detail["aspect"])
            form.offer("injury", (scar.id for scar in free))

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        scar = find(who, who.wounds, self.injury)
        if scar.detail["aspect"] == self.aspect:
            who.tell(phrases.NO_CHANGE)
            return
        if scar.detail["aspect"]:
            play.by_hand()
        who.amend(scar, aspect=self.aspect)
        who.tell(facts.SCARRED, aspect=self.aspect)


class InvokeTrouble(Command):
    """The situation touches a Trouble, which calls for a Resolve Check."""

    label = "Invoke"
    for_players = True

    action: Literal["invoke_trouble"] = "invoke_trouble"
    character: Subject
    injury: InjuryId = Field(title="Trouble")

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        if who := form.character("character"):
            form.offer("injury", (each.id for each in who.afflictions if not is_invoked(who, each)))

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        require_alive(who)
        trouble = find(who, who.afflictions, self.injury)
        if is_invoked(who.character, trouble):
            raise AgainstRules("That Trouble's Check is already open.")
        who.tell(facts.INVOKED)
        if text := trouble.detail["text"]:
            who.tell(facts.QUOTED, text=text)
        ask_for_roll(who, TroubleCheck(trouble=trouble.id), waits=False)


class TroubleCheck(RollResult):
    key = "trouble_check"
    doing = "resolving a Check against a Trouble"

    trouble: str

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        seen = character.afflictions if sight.level(character.id) == "full" else ()
        return Asking(
            f"{sight.name(character.id)} faces a Trouble. Make a Resolve Check.",
            outcomes(table, sight, Option("Passed"), Option("Failed", "Troubled rises by 1.")),
            (
                *(describe(each).name for each in seen if each.id == self.trouble),
                *notes_for(table, character, sight, "check", "resolve"),
            ),
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        who.play.entered_result()
        if answer.option == "pass":
            who.tell(facts.MASTERS)
        else:
            who.tell(facts.YIELDS)
            raise_to(who, "troubled", who.sheet.rank("troubled") + 1)


class RecoverFromTrauma(Command):
    """Spend a Downtime Action to be rid of one Trouble or Scar."""

    label = "Recover from Trauma"
    for_players = True

    action: Literal["recover_from_trauma"] = "recover_from_trauma"
    character: Subject
    injury: Annotated[InjuryId, OnForms(hint="")] = Field(title="Trauma")
    """Its id, or `trouble` or `scar` for the oldest."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        require_alive(who)
        trauma = find(who, who.afflictions + who.wounds, self.injury)
        if engagement_at(play):
            raise AgainstRules("Recovering takes Downtime, and an Engagement is under way.")
        play.by_hand()
        be_rid_of(who, trauma)
        who.tell(facts.RECOVERS, trauma=trauma.key)
