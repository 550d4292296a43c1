"""One character, while a command is changing them."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, Literal

from rules.core import phrases
from rules.core.facts import Phrase
from rules.core.refusals import Waiting
from rules.core.table import Character, H, Injury, Profile, Prompt, S
from rules.core.wording import Who

if TYPE_CHECKING:
    from rules.core.play import Play
    from rules.core.question import Question

Harm = Literal["afflictions", "wounds"]


class Figure(Generic[S, H]):
    """Always reads the latest state, so a rule never acts on a copy that has gone stale."""

    def __init__(self, play: "Play[S, H]", character: str) -> None:
        self.play = play
        self.id = character

    @property
    def character(self) -> Character[S]:
        return self.play.characters[self.id]

    @property
    def kind(self) -> str:
        return self.character.kind

    @property
    def sheet(self) -> S:
        return self.character.sheet

    @property
    def profile(self) -> Profile:
        return self.character.profile

    @property
    def afflictions(self) -> tuple[Injury, ...]:
        return self.character.afflictions

    @property
    def wounds(self) -> tuple[Injury, ...]:
        return self.character.wounds

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return self.character.prompts

    def replace(self, **fields: Any) -> None:
        self.play.characters[self.id] = replace(self.character, **fields)

    def set(self, **fields: Any) -> None:
        """Change fields of the sheet."""
        self.replace(sheet=self.sheet.but(**fields))

    def set_profile(self, **fields: Any) -> None:
        self.replace(profile=self.profile.but(**fields))

    def tell(self, phrase: Phrase, /, **blanks: Any) -> None:
        self.play.tell(phrase, who=self, **blanks)

    def tally_damage(self, points: int, attacker: str | None) -> None:
        """Record points really lost, or (negative) given back because the hit was averted."""
        self.tell(phrases.DAMAGED, points=points, by=attacker and Who(attacker))

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return self.play.roll(self, count, sides)

    def injure(self, harm: Harm, key: str, dice: tuple[int, ...] = (), **detail: Any) -> Injury:
        injury = Injury(id=self.play.fresh_id(), key=key, dice=dice, detail=detail)
        self.replace(**{str(harm): (*getattr(self, harm), injury)})
        return injury

    def amend(self, injury: Injury, **detail: Any) -> None:
        amended = {injury.id: injury.but(detail=injury.detail | detail)}
        self.replace(
            afflictions=tuple(amended.get(each.id, each) for each in self.afflictions),
            wounds=tuple(amended.get(each.id, each) for each in self.wounds),
        )

    def cure(self, injury: Injury) -> None:
        self.replace(
            afflictions=tuple(each for each in self.afflictions if each.id != injury.id),
            wounds=tuple(each for each in self.wounds if each.id != injury.id),
        )

    def ask(self, question: "Question", *, waits: bool = True) -> None:
        """Put a question to this character's own player."""
        self.ask_of(self.id, question, waits=waits)

    def ask_of(self, answerer: str | None, question: "Question", *, waits: bool = True) -> None:
        """Put a question about this character to another's player, or (None) to the GM."""
        prompt = Prompt(
            id=f"{self.id}.{self.play.fresh_id()}",
            question=question.key,
            options=question.options(),
            waits=waits,
            answerer=answerer,
            work=question.dump(),
            opened_by=self.play.event,
        )
        self.replace(prompts=(*self.prompts, prompt))

    def close(self, *prompts: Prompt) -> None:
        self.replace(prompts=tuple(each for each in self.prompts if each not in prompts))

    def require_no_waiting_prompt(self) -> None:
        if self.character.is_waiting:
            raise Waiting("A choice for {who} must be made first.", who=self)
