"""Poisons and diseases: doses, Tests, side effects and cures."""

import re
from typing import Annotated, Literal

from pydantic import Field

from rules.core.command import Command, Subject, Targets
from rules.core.fields import Folded, OnForms
from rules.core.model import Key, Label, Name, Sentence
from rules.core.question import Answer, Asking, Option
from rules.core.refusals import AgainstRules, Invalid, NotFound
from rules.core.sight import Sight
from rules.core.table import Prompt
from rules.core.wording import isolated
from rules.impairments import facts
from rules.impairments.bars import hurt
from rules.impairments.conditions import raise_to
from rules.impairments.consciousness import require_alive
from rules.impairments.hindrance import notes_for
from rules.impairments.results import RollResult, ask_for_roll, outcomes
from rules.impairments.sheet import (
    Character,
    Condition,
    Contact,
    Figure,
    FormPlan,
    Malady,
    Play,
    Table,
)

MOST_MALADIES = 20
Contacts = Annotated[tuple[Contact, ...], Field(max_length=4)]
INTERVAL = OnForms(label="Test interval", hint="", blank="Such as every Round")
INFLICTS = OnForms(
    label="A failure inflicts", blank="Nothing", hint="As damage or a rank, equal to the margin."
)


def take_effect(who: Figure) -> None:
    """A Turn has ended, so each malady caught during it has its first Test."""
    for malady in who.sheet.maladies:
        if not malady.in_effect:
            _call_test(who, malady)


def _call_test(who: Figure, malady: Malady) -> None:
    keep(who, malady.but(in_effect=True))
    who.tell(facts.MUST_TEST, malady=malady.name, strength=malady.strength)
    ask_for_roll(who, MaladyTest(malady=malady.id), waits=False)


def _open_tests(who: Figure, malady: Malady) -> list[Prompt]:
    return [each for each in who.prompts if each.work.get("malady") == malady.id]


def look_up(character: Character, wanted: str) -> Malady | None:
    for malady in character.sheet.maladies:
        if wanted.casefold() in (malady.id, malady.name.casefold()):
            return malady
    return None


def find(who: Figure, wanted: str) -> Malady:
    require_alive(who)
    if malady := look_up(who.character, wanted):
        return malady
    raise NotFound.at("malady", "{who} does not have it", who=who)


def keep(who: Figure, malady: Malady) -> None:
    who.set(maladies=tuple(malady if m.id == malady.id else m for m in who.sheet.maladies))


def _remove(who: Figure, malady: Malady) -> None:
    who.set(maladies=tuple(each for each in who.sheet.maladies if each.id != malady.id))
    who.close(*_open_tests(who, malady))


def _dose(who: Figure, malady: Malady) -> None:
    keep(who, malady.but(strength=malady.strength + malady.dose))
    who.tell(facts.DOSED, malady=malady.name, strength=malady.strength + malady.dose)


class Afflict(Command):
    """Give a poison or a disease. Somebody who has it already takes another dose."""

    label = "Afflict"
    previews = True

    action: Literal["afflict"] = "afflict"
    targets: Targets
    name: Name
    strength: Annotated[int, Field(ge=1, le=99), OnForms(hint="Of one dose.")] = 1
    """Of one dose. Another dose always adds the Strength of the first."""
    contact: Annotated[Contacts, Folded] = Field((), title="Forms of contact")
    interval: Annotated[Label, INTERVAL] = Field("", title="Test interval")
    """How often it is Tested after the first time, such as “every Round”."""
    side_effects: Annotated[Sentence, Folded] = ""
    inflicts: Annotated[Literal["damage", Condition] | None, INFLICTS] = Field(
        None, title="A failure inflicts"
    )
    """Applied for you: damage, or a rank, equal to the margin."""
    symptoms: Annotated[Sentence, Folded] = ""
    cures: Annotated[Sentence, Folded] = ""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.title = "Give a malady"

    def resolve(self, play: Play) -> None:
        for target in self.targets:
            who = play[target]
            require_alive(who)
            if known := look_up(who.character, self.name):
                _dose(who, known)
                if "strength" in self.model_fields_set and self.strength != known.dose:
                    who.tell(facts.SAME_DOSE, dose=known.dose, entered=self.strength)
            elif len(who.sheet.maladies) >= MOST_MALADIES:
                raise AgainstRules("{who} has as many maladies as a sheet holds.", who=who)
            else:
                who.set(maladies=(*who.sheet.maladies, self._malady(play.fresh_id())))
                who.tell(facts.CATCHES, malady=self.name, strength=self.strength)

    def _malady(self, id_: str) -> Malady:
        return Malady(
            id=id_,
            name=self.name,
            contact=tuple(dict.fromkeys(self.contact)),
            dose=self.strength,
            strength=self.strength,
            interval=self.interval,
            side_effects=self.side_effects,
            inflicts=self.inflicts,
            symptoms=self.symptoms,
            cures=self.cures,
        )


class OnMalady(Command):
    character: Subject
    malady: Key
    """Its id or its name."""


class Dose(OnMalady):
    """Another dose adds the malady's base Strength."""

    label = "Another dose"
    for_players = True

    action: Literal["dose"] = "dose"

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        _dose(who, find(who, self.malady))


class MarkInterval(OnMalady):
    """The malady's interval has passed, which calls for an Endurance Test."""

    label = "Call for a Test"

    action: Literal["mark_interval"] = "mark_interval"

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        malady = find(who, self.malady)
        if _open_tests(who, malady):
            raise AgainstRules("That malady's Test is already open.")
        _call_test(who, malady)


class Cure(OnMalady):
    """A cure ends the malady, whatever its Strength."""

    label = "Cure"
    for_players = True

    action: Literal["cure"] = "cure"

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        malady = find(who, self.malady)
        play.by_hand()
        _remove(who, malady)
        who.tell(facts.CURED, malady=malady.name)


class MaladyTest(RollResult):
    key = "malady_test"
    doing = "resolving a Test against a malady"

    malady: str

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        malady = sight.level(character.id) == "full" and look_up(character, self.malady)
        against = f"{isolated(malady.name)}, Strength {malady.strength}" if malady else "a malady"
        return Asking(
            f"{sight.name(character.id)} makes an Endurance Test against {against}.",
            outcomes(
                table,
                sight,
                Option("Passed", "Its Strength drops by 1."),
                Option("Failed", "Side effects equal the margin.", asks="Failed by"),
            ),
            notes_for(table, character, sight, "test", "endurance"),
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        who.play.entered_result()
        malady = find(who, self.malady)
        if answer.option == "fail":
            _fail(who, malady, _margin(answer.text))
        elif malady.strength > 1:
            keep(who, malady.but(strength=malady.strength - 1))
            who.tell(facts.WEAKENS, malady=malady.name, strength=malady.strength - 1)
        else:
            _remove(who, malady)
            who.tell(facts.OVERCOMES, malady=malady.name)


def _margin(text: str) -> int:
    if not re.fullmatch("[1-9][0-9]?", text):
        raise Invalid.at("text", "say by how much it failed: a margin from 1 to 99")
    return int(text)


def _fail(who: Figure, malady: Malady, margin: int) -> None:
    keep(who, malady.but(margins=(*malady.margins, margin)))
    who.tell(facts.SUCCUMBS, malady=malady.name, margin=margin)
    for what in filter(None, (malady.side_effects, malady.symptoms)):
        who.tell(facts.SUFFERS, what=f"“{what}”")
    if malady.inflicts == "damage":
        who.tell(facts.SUFFERS, what=f"{margin} damage")
        hurt(who, margin)
    elif malady.inflicts:
        raise_to(who, malady.inflicts, margin)
