"""Making a test or a save, from the dice to what follows."""

from typing import Literal

from pydantic import Field

from rules.core.command import Command, Subject
from rules.core.model import Key
from rules.core.question import Answer, Asking, Option, Question
from rules.core.refusals import Invalid
from rules.core.sight import Sight
from rules.core.wording import Who
from rules.twe.conflict import facts
from rules.twe.conflict.action import take_action
from rules.twe.conflict.attempt import Attempt, Terms
from rules.twe.conflict.chase import give_up_pursuit
from rules.twe.conflict.contest import Degrees, contest
from rules.twe.conflict.limits import absence, permit, require_finished, require_present
from rules.twe.conflict.reckoning import Reckoning, Verdict, chance_of_success, listed, reckon
from rules.twe.conflict.whispers import find_whisper
from rules.twe.effects import Effect, begin
from rules.twe.moving import wait_for
from rules.twe.rivening import Result, riven
from rules.twe.sheet import Character, Figure, Play, Table

Light = Literal["ask", "higher", "lower"]
REQUEST = "asked_roll"


class Roll(Terms, Command):
    """Make a test or a save. Action power is the Light die plus an attribute."""

    label = "Roll"
    previews = True
    for_players = True
    rolls = True

    action: Literal["roll"] = "roll"
    character: Subject
    whisper: Key | None = None
    """The id of the Whisper being cast. Its own attribute is used unless another is given."""
    light: Light = Field("ask", title="Light die")
    """Which die is Light. With `ask` it is named after the roll."""
    result: Result | None = Field(None, title="Result at the table")
    """In place of dice, when the table has worked the roll out itself."""
    degrees: Degrees | None = None
    """With a result. Final: breaking is not applied again."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        require_present(play.table, who.id, self.opponent)
        require_finished(who)
        attempt = self.attempt_by(who.character)
        attempt.require_sound(play.table, who.character, needs_number=not self.result)
        self._check_sender(play)
        permit(who, attempt.objection(play.table, who.character), overrule=self.overrule)
        self._meet_request(who)
        if self.result:
            verdict = Verdict(self.result == "success", self.degrees or 0)
            announce(who, attempt)
            who.tell(facts.REPORTED, verb=verdict.verb, degrees=verdict.degrees)
            follow_up(who, attempt, verdict)
        else:
            throw(who, attempt, self.light)

    def attempt_by(self, roller: Character) -> Attempt:
        if self.degrees is not None and not self.result:
            raise Invalid.at("degrees", "give the result with them")
        if self.whisper and self.kind == "save":
            raise Invalid.at("whisper", "a Whisper is cast with a test, not a save")
        whisper = find_whisper(roller, self.whisper) if self.whisper else None
        attribute = self.attribute or (whisper and whisper.attribute)
        if not attribute and not self.result:
            raise Invalid.at("attribute", "choose one of {all}", all=self.attributes)
        return self.attempt(attribute=attribute, whisper=whisper)

    def _check_sender(self, play: Play) -> None:
        against_npc = self.opponent and not play[self.opponent].character.is_player_character
        if against_npc and (self.target_number is not None or self.without_numbers):
            play.require_gm("change an opponent's power number")
        if self.result:
            play.entered_result()
        if self.minor_action or self.modifier > 0:
            play.by_hand()

    def _meet_request(self, who: Figure) -> None:
        """A roll made from the sheet stands for one of the same kind that the GM asked for."""
        for prompt in who.prompts:
            asked = prompt.work["attempt"] if prompt.question == REQUEST else {}
            if (asked.get("kind"), asked.get("opponent")) == (self.kind, self.opponent):
                who.close(prompt)
                return


def announce(who: Figure, attempt: Attempt) -> None:
    means = attempt.whisper.name if attempt.whisper else attempt.attribute or "their own dice"
    who.tell(facts.ATTEMPTS, kind=attempt.kind, means=means)
    if attempt.opponent:
        who.tell(facts.AGAINST, opponent=Who(attempt.opponent))
    if attempt.aim:
        who.tell(facts.AIM, aim=attempt.aim)


def throw(who: Figure, attempt: Attempt, light: Light) -> None:
    announce(who, attempt)
    reckoning = reckon(who.play.table, who.character, attempt)
    who.tell(facts.BONUSES, parts=listed(reckoning.bonuses))
    who.tell(
        facts.SECRET_ODDS if attempt.secret else facts.ODDS,
        chance=str(chance_of_success(reckoning, max if light != "lower" else min)),
        opponent=attempt.opponent and Who(attempt.opponent),
    )
    if attempt.failure_kills(who.play.table, who.character):
        who.tell(facts.FAILURE_KILLS)
    lower, higher = sorted(who.roll(2))
    thrown = NameLight(attempt=attempt, reckoning=reckoning, higher=higher, lower=lower)
    if light == "ask" and lower != higher:
        who.tell(facts.NAMES_LIGHT)
        wait_for(who, thrown, who.id)
    else:
        thrown.settle(who, light)


def follow_up(who: Figure, attempt: Attempt, verdict: Verdict) -> None:
    play, success = who.play, verdict.success
    if who.sheet.rivening and attempt.moves_rivening(play.house_rules):
        riven(who, who.sheet.rivening, "success" if success else "failure")
    if who.sheet.dead:
        return
    if success and attempt.whisper and attempt.whisper.continuous:
        begin(play, Effect(kind="whisper", by=who.id, on=who.id, name=attempt.whisper.name))
    if attempt.opponent and not absence(play.table, attempt.opponent):
        opponent = play[attempt.opponent]
        if attempt.kind == "test":
            contest(who, opponent, attempt.form, success=success, degrees=verdict.degrees)
        else:
            contest(opponent, who, attempt.form, success=not success, degrees=verdict.degrees)
    elif attempt.kind == "test":
        take_action(who, None)
        give_up_pursuit(who)


class NameLight(Question):
    key = "light"

    attempt: Attempt
    reckoning: Reckoning
    higher: int
    lower: int

    def options(self) -> tuple[str, ...]:
        return ("higher", "lower")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        text = f"Which die is Light for {sight.name(character.id)}? The other is Truth."
        if sight.level(character.id) != "full":
            return Asking(text, {key: Option(f"The {key} die") for key in self.options()})
        options = {}
        for key, face in (("higher", self.higher), ("lower", self.lower)):
            hint, verdict = f"AP {face + self.reckoning.bonus}", self.reckoning.judge(face)
            if self.attempt.shows_number(sight):
                hint += f": {verdict.verb} by {verdict.degrees}"
            options[key] = Option(f"Light is the {face}", hint)
        return Asking(text, options, (listed(self.reckoning.bonuses),))

    def answer(self, who: Figure, answer: Answer) -> None:
        self.settle(who, answer.option)

    def settle(self, who: Figure, choice: str) -> None:
        attempt, reckoning = self.attempt, self.reckoning
        light, truth = (self.lower, self.higher) if choice == "lower" else (self.higher, self.lower)
        verdict = reckoning.judge(light)
        who.tell(facts.ACTION_POWER, total=light + reckoning.bonus, light=light, truth=truth)
        if reckoning.breaking:
            who.tell(facts.BREAKING)
        who.tell(
            facts.SECRET_RESULT if attempt.secret else facts.RESULT,
            verb=verdict.verb,
            degrees=verdict.degrees,
            number=reckoning.number_in_words,
            opponent=attempt.opponent and Who(attempt.opponent),
        )
        follow_up(who, attempt, verdict)
