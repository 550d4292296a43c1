"""The GM asks for a roll, and it appears on the player's screen."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.core.command import Command, Targets
from rules.core.question import Answer, Asking, Option, Question
from rules.core.refusals import AgainstRules
from rules.core.sight import Sight
from rules.twe.conflict import facts
from rules.twe.conflict.answer import overrules
from rules.twe.conflict.attempt import Attempt, Terms
from rules.twe.conflict.limits import (
    absence,
    in_words,
    open_choice,
    permit,
    require_finished,
    require_present,
)
from rules.twe.conflict.reckoning import chance_of_success, listed, reckon
from rules.twe.conflict.roll import REQUEST, throw
from rules.twe.four_fs import nature_to_claim
from rules.twe.sheet import Character, Figure, Play, Table


class AskRoll(Terms, Command):
    """Ask players for a test or a save. Without an attribute, each picks their own."""

    label = "Ask for the roll"
    previews = True

    action: Literal["ask_roll"] = "ask_roll"
    targets: Targets = Field(title="Who rolls")
    secret: bool = Field(False, title="Keep the target number secret")
    """For a simple roll. An opponent's follows their visibility."""

    def resolve(self, play: Play) -> None:
        attempt = self.attempt(secret=self.secret and not self.opponent)
        for target in self.targets:
            who = play[target]
            require_present(play.table, target, self.opponent)
            attempt.require_sound(play.table, who.character, needs_number=True)
            permit(who, attempt.objection(play.table, who.character), overrule=self.overrule)
            who.tell(facts.ASKED, kind=self.kind)
            if self.opponent:
                who.tell(facts.AGAINST, opponent=play[self.opponent])
            who.ask(AskedRoll(attempt=attempt), waits=False)


class AskedRoll(Question):
    key = REQUEST

    attempt: Attempt

    def options(self) -> tuple[str, ...]:
        return (*self.attempt.choices(), "dismiss")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        attempt, seen_in_full = self.attempt, sight.level(character.id) == "full"
        against = f" against {sight.name(attempt.opponent)}" if attempt.opponent else ""
        options = {
            attribute: self._option(table, character, choice, sight)
            for attribute, choice in self.attempt.choices().items()
        }
        return Asking(
            f"{sight.name(character.id)}: make a {attempt.kind}{against}.",
            {**options, "dismiss": Option("Dismiss")},
            tuple(self._notes(table, character, sight) if seen_in_full else ()),
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        if answer.option == "dismiss":
            who.tell(facts.DISMISSED, kind=self.attempt.kind)
            return
        attempt, table = self.attempt.choices()[answer.option], who.play.table
        require_present(table, who.id, attempt.opponent)
        require_finished(who)
        if not attempt.overrule:
            permit(who, attempt.objection(table, who.character), overrule=overrules(answer))
        throw(who, attempt.but(aim=answer.text or attempt.aim), "ask")

    def _option(self, table: Table, roller: Character, attempt: Attempt, sight: Sight) -> Option:
        label = f"Roll {attempt.attribute}"
        if away := self._opponents_absence(table):
            return Option(label, rolls=True, barred=in_words(away, sight))
        seen_in_full = sight.level(roller.id) == "full"
        hint = listed(reckon(table, roller, attempt).bonuses) if seen_in_full else ""
        objection = None if attempt.overrule else attempt.objection(table, roller)
        return Option(
            label, hint, rolls=True, barred=in_words(open_choice(roller) or objection, sight)
        )

    def _notes(self, table: Table, roller: Character, sight: Sight) -> Iterator[str]:
        attempt = self.attempt
        if attempt.aim:
            yield f"“{attempt.aim}”"
        if attempt.shows_number(sight) and not self._opponents_absence(table):
            yield from self._odds(table, roller)
        if attempt.failure_kills(table, roller):
            yield "Rivening: a failure kills."
        if attempt.kind == "save" and attempt.form == "social":
            yield from nature_to_claim(roller, sight)

    def _odds(self, table: Table, roller: Character) -> Iterator[str]:
        choices = self.attempt.choices()
        odds = {key: chance_of_success(reckon(table, roller, choices[key])) for key in choices}
        number = reckon(table, roller, self.attempt).number_in_words
        yield f"Against {number}: " + ", ".join(f"{key} {each}" for key, each in odds.items()) + "."
        if not any(each.ways for each in odds.values()):
            yield "No roll can succeed."

    def _opponents_absence(self, table: Table) -> AgainstRules | None:
        return absence(table, self.attempt.opponent) if self.attempt.opponent else None
