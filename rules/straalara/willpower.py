"""Spending and regaining temporary Willpower."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import phrases
from rules.core.command import Command, Subject, Targets
from rules.core.fields import OnForms
from rules.core.question import Answer, Asking, Option, Question
from rules.core.refusals import AgainstRules, Invalid, Stale
from rules.core.scenes import InjuryId
from rules.core.sight import Sight
from rules.straalara import facts
from rules.straalara.derangements import hold_off
from rules.straalara.health import require_alive, track_of
from rules.straalara.sheet import (
    MOST_WILLPOWER,
    Character,
    Figure,
    FormPlan,
    Play,
    Rating,
    Sheet,
    Table,
)
from rules.straalara.track import Track

LABELS = (
    *("Spineless", "Weak", "Unassertive", "Diffident", "Certain"),
    *("Confident", "Determined", "Controlled", "Iron-Willed", "Unshakable"),
)
Use = Literal["success", "instinct", "sanity", "injury", "other"]
PURPOSES: dict[Use, str] = {
    "success": "on an automatic success",
    "instinct": "to resist an instinct",
    "sanity": "to keep their sanity",
    "injury": "to overcome injury this turn",
    "other": "on something else",
}
Reason = Literal["vice", "virtue", "story", "sleep", "triumph", "nature", "other"]
REASONS: dict[Reason, tuple[str, int]] = {
    "vice": ("by indulging their Vice", 1),
    "virtue": ("by living up to their Virtue", MOST_WILLPOWER),
    "story": ("as the story ends", MOST_WILLPOWER),
    "sleep": ("from sleep", 1),
    "triumph": ("from a triumph", 1),
    "nature": ("by following their Nature", 1),
    "other": ("by the Storyteller's leave", 1),
}
"""How the log puts each, and what it gives unless told otherwise."""
Points = Annotated[int, Field(ge=0, le=MOST_WILLPOWER)]
_USE = OnForms(
    label="Spend a point to",
    options={
        "success": "Ensure success",
        "instinct": "Resist instinct",
        "sanity": "Maintain sanity",
        "injury": "Overcome injury",
        "other": "Do something else",
    },
    meanings={
        "success": "On this turn's next roll.",
        "instinct": "As the Storyteller allows.",
        "sanity": "Hold off a derangement.",
        "injury": "No penalties this turn.",
        "other": "As the Storyteller allows.",
    },
)
_DERANGEMENT = OnForms(label="Hold off", hint="", blank="The oldest", when={"use": ["sanity"]})
_REASON = OnForms(
    label="By",
    options={"story": "A story's end", "triumph": "A triumph", "other": "Something else"},
)
_AMOUNT = OnForms(blank="Usual", hint="All for Virtue or a story's end, otherwise 1.")


def spend(who: Figure, use: Use, derangement: str | None = None) -> None:
    require_alive(who)
    if not who.sheet.temporary_willpower:
        raise AgainstRules("{who} has no Willpower left to spend.", who=who)
    who.tell(facts.SPENDS, purpose=PURPOSES[use])
    if use == "success":
        _buy_success(who)
    elif use == "injury":
        _overcome_injury(who)
    elif use == "sanity":
        hold_off(who, derangement)
    _move(who, who.sheet.temporary_willpower - 1)


def _buy_success(who: Figure) -> None:
    if who.sheet.success:
        raise AgainstRules("{who} has already bought a success this turn.", who=who)
    who.set(success="bought")


def _overcome_injury(who: Figure) -> None:
    if reason := track_of(who).why_helpless:
        raise AgainstRules("{who} cannot overcome injury while {reason}.", who=who, reason=reason)
    if who.sheet.overcoming_injury:
        raise AgainstRules("{who} is already overcoming injury this turn.", who=who)
    who.set(overcoming_injury=True, rolled_through_injury=False)
    if not track_of(who).is_penalised:
        who.tell(facts.NOTHING_TO_OVERCOME)


def regain(who: Figure, reason: Reason, amount: int | None = None) -> None:
    sheet, (wording, usual) = who.sheet, REASONS[reason]
    gained = min(amount or usual, sheet.willpower - sheet.temporary_willpower)
    who.tell(facts.REGAINS, amount=gained, reason=wording)
    _move(who, sheet.temporary_willpower + gained)
    if reason == "nature":
        who.set(nature_successes=0)
        who.close(*(each for each in who.prompts if each.question == NatureReward.key))


def _move(who: Figure, left: int) -> None:
    if left != who.sheet.temporary_willpower:
        who.set(temporary_willpower=left, capped=False)
    who.tell(facts.LEFT, left=left, most=who.sheet.willpower)
    if not left:
        who.tell(facts.VICE_RULES)


def fit_willpower(who: Figure, before: Sheet) -> None:
    """After an edit: unspent Willpower follows the rating, and spent Willpower is not refilled."""
    left, most = before.temporary_willpower, who.sheet.willpower
    if left == before.willpower and not before.capped:
        who.set(temporary_willpower=most)
    else:
        who.set(temporary_willpower=min(left, most), capped=left >= most)


class SpendWillpower(Command):
    """Spend one point of temporary Willpower."""

    label = "Spend Willpower"
    for_players = True
    previews = True

    action: Literal["spend_willpower"] = "spend_willpower"
    character: Subject
    use: Annotated[Use, _USE]
    """`success` goes to this turn's next roll. `injury` lifts wound penalties for the turn."""
    derangement: Annotated[InjuryId | None, _DERANGEMENT] = None
    """For `sanity`: the one to hold off, by id or name. By default the oldest that is loose."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.offer_those("character", lambda each: each.sheet.temporary_willpower)
        if not (who := form.character("character")):
            form.leave_out("derangement")
            return
        sheet, track = who.sheet, Track(who.sheet, form.table.house_rules)
        loose = [each.id for each in who.afflictions if each.id not in sheet.held_off]
        is_of_use = {
            "success": not (sheet.success or track.why_helpless),
            "sanity": bool(loose),
            "injury": bool(track.dice_penalty) and not track.why_helpless,
        }
        form.help = f"{sheet.temporary_willpower} of {sheet.willpower} left."
        form.offer("use", (use for use in PURPOSES if is_of_use.get(use, True)))
        form.offer("derangement", loose if len(loose) > 1 else ())

    def resolve(self, play: Play) -> None:
        if self.derangement and self.use != "sanity":
            raise Invalid.at("derangement", "one is held off only to maintain sanity")
        spend(play[self.character], self.use, self.derangement)


class RegainWillpower(Command):
    """Regain temporary Willpower, up to the permanent rating."""

    label = "Regain Willpower"
    for_players = True

    action: Literal["regain_willpower"] = "regain_willpower"
    targets: Targets
    reason: Annotated[Reason, _REASON]
    amount: Annotated[Rating | None, _AMOUNT] = None
    """Leave it empty for the usual: all for Virtue or a finished story, otherwise 1."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.offer_those("targets", lambda c: c.sheet.temporary_willpower < c.sheet.willpower)

    def resolve(self, play: Play) -> None:
        play.by_hand()
        for target in self.targets:
            require_alive(play[target])
            regain(play[target], self.reason, self.amount)


class SetWillpower(Command):
    """Put temporary Willpower at a number. The permanent rating is edited with the sheet."""

    label = "Set Willpower"
    for_players = True

    action: Literal["set_willpower"] = "set_willpower"
    character: Subject
    value: Annotated[Points, OnForms(label="Willpower left")]
    seen: Points | None = Field(None, alias="from")
    """The number that the sender saw. If it has changed since, the command is `stale`."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        require_alive(who)
        old = who.sheet.temporary_willpower
        if self.value > who.sheet.willpower:
            raise Invalid.at("value", "the permanent rating is {most}", most=who.sheet.willpower)
        if self.seen not in (None, old):
            raise Stale("Willpower has just moved to {old}. Click again if need be.", old=old)
        play.by_hand(for_the_worse=self.value <= old)
        if self.value == old:
            who.tell(phrases.NO_CHANGE)
            return
        who.tell(facts.SET, old=old)
        _move(who, self.value)


class NatureSuccess(Command):
    """Count a notable success in keeping with their Nature."""

    label = "Count a Nature success"
    for_players = True

    action: Literal["nature_success"] = "nature_success"
    character: Subject

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        require_alive(who)
        count = who.sheet.nature_successes + 1
        who.set(nature_successes=count)
        who.tell(facts.NATURE, count=count, needed=who.sheet.willpower)
        if count >= who.sheet.willpower and not who.prompts:
            who.ask_of(None, NatureReward(), waits=False)


class NatureReward(Question):
    key = "nature"
    doing = "deciding on a reward of Willpower"

    def options(self) -> tuple[str, ...]:
        return ("grant", "not_yet")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        return Asking(
            f"{sight.name(character.id)} has followed their Nature often enough to earn Willpower.",
            {
                "grant": Option("Grant 1 Willpower", "The count starts again."),
                "not_yet": Option("Not yet", "The next success asks again."),
            },
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        if answer.option == "grant":
            regain(who, "nature")
        else:
            who.tell(facts.NOT_YET)
