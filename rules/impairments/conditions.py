"""Ranked conditions, set by hand or by Fire and Cold Pressure."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core import phrases
from rules.core.command import Command, Subject, Targets
from rules.core.fields import OnForms
from rules.core.model import Label
from rules.core.refusals import AgainstRules, Invalid, Stale
from rules.impairments import facts
from rules.impairments.consciousness import knock_out, require_alive, wake
from rules.impairments.sheet import (
    HIGHEST_RANK,
    SOURCED,
    Condition,
    Figure,
    FormPlan,
    HouseRules,
    Play,
    Sheet,
)

Rank = Annotated[int, Field(ge=0, le=HIGHEST_RANK)]
_SOURCE = OnForms(
    when={"condition": SOURCED}, label="By what or whom", hint="Their player reads it."
)
_PRESSURE = OnForms(meanings={"fire": "Starts Burning.", "cold": "Starts Freezing."})


def highest_rank(rules: HouseRules) -> int:
    return rules.max_rank or HIGHEST_RANK


def is_prone(sheet: Sheet, rules: HouseRules) -> bool:
    return _is_full(sheet.rank("staggered"), rules)


def _is_full(rank: int, rules: HouseRules) -> bool:
    return rules.max_rank is not None and rank >= rules.max_rank


def set_rank(who: Figure, condition: Condition, rank: int, source: str = "") -> None:
    ranks = who.sheet.conditions | {condition: rank}
    sources = who.sheet.sources | ({condition: source} if source else {})
    who.set(
        conditions={key: value for key, value in ranks.items() if value},
        sources={key: value for key, value in sources.items() if ranks.get(key)},
    )
    who.tell(facts.RANKED if rank else facts.CLEARED, condition=condition, rank=rank)
    if rank and source:
        who.tell(facts.SOURCE, source=source)
    if _is_full(rank, who.play.house_rules):
        if condition == "stunned":
            knock_out(who)
        elif condition == "staggered":
            who.tell(facts.PRONE)


def raise_to(who: Figure, condition: Condition, rank: int) -> None:
    """The higher of the old rank and the new one counts, up to the maximum."""
    capped = min(rank, highest_rank(who.play.house_rules))
    set_rank(who, condition, max(who.sheet.rank(condition), capped))


class SetCondition(Command):
    """Give a condition a rank. Rank 0 ends it."""

    label = "Set the condition"
    previews = True
    for_players = True

    action: Literal["set_condition"] = "set_condition"
    character: Subject
    condition: Literal[Condition, "unconscious", "asleep"]
    rank: Annotated[Rank, OnForms(hint="")]
    """Unconscious and asleep have no ranks: 1 starts them and 0 wakes."""
    source: Annotated[Label, _SOURCE] = ""
    """What frightens, charms or restrains them. Their player reads it."""
    seen: Rank | None = Field(None, alias="from")
    """The rank that the sender saw. If it has changed since, the command is `stale`."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        # Consciousness has no rank, so it has buttons of its own.
        form.offer("condition", get_args(Condition))
        form.title, form.first["rank"] = "Set a condition", 1
        if (condition := form.given.get("condition")) in SOURCED:
            form.title = condition.title()
        if not form.may_set_numbers:
            form.help = "Give a condition a rank. At this table only the GM lowers one."

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        require_alive(who)
        if self.condition == "unconscious" or self.condition == "asleep":
            self._set_consciousness(who)
            return
        old = who.sheet.rank(self.condition)
        self._check_seen(old)
        if self.rank > max(old, highest := highest_rank(play.house_rules)):
            raise Invalid.at("rank", "at this table ranks go up to {highest}", highest=highest)
        play.by_hand(for_the_worse=self.rank >= old)
        if self.rank or old:
            set_rank(who, self.condition, self.rank, self.source)
        else:
            who.tell(phrases.NO_CHANGE)

    def _set_consciousness(self, who: Figure) -> None:
        sheet, asleep = who.sheet, self.condition == "asleep"
        self._check_seen(int(sheet.asleep if asleep else sheet.unconscious))
        # Sleep is milder than being knocked out, since a noise ends it.
        milder = not self.rank or (asleep and (sheet.unconscious or sheet.collapsing))
        who.play.by_hand(for_the_worse=not milder)
        if self.rank:
            knock_out(who, asleep=asleep)
        elif sheet.asleep or not asleep:
            wake(who)
        if not who.play.facts:
            who.tell(phrases.NO_CHANGE if who.sheet == sheet else facts.STEADIES)

    def _check_seen(self, rank: int) -> None:
        if self.seen not in (None, rank):
            raise Stale("That rank has just moved to {rank}. Set it again if need be.", rank=rank)


class StepCondition(Command):
    """Raise or lower a condition by one rank."""

    label = "Step"
    for_players = True

    action: Literal["step_condition"] = "step_condition"
    character: Subject
    condition: Condition
    way: Literal["up", "down"]

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        require_alive(who)
        old, up = who.sheet.rank(self.condition), self.way == "up"
        if old >= highest_rank(play.house_rules) if up else not old:
            raise AgainstRules("That rank can go no further {way}.", way=self.way)
        play.by_hand(for_the_worse=up)
        set_rank(who, self.condition, old + 1 if up else old - 1)


class Pressure(Command):
    """Fire starts Burning and Cold starts Freezing, unless armor resists. Damage goes apart."""

    label = "Apply Pressure"
    for_players = True

    action: Literal["pressure"] = "pressure"
    targets: Targets
    amount: Annotated[int, Field(ge=1, le=HIGHEST_RANK)]
    type: Annotated[Literal["fire", "cold"], _PRESSURE]

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.title, form.first["amount"] = "Fire or Cold Pressure", 1
        form.help = "It sets a rank, unless armor resists. Send any damage as a hit of its own."
        form.in_view = ("targets", "type", "amount")

    def resolve(self, play: Play) -> None:
        fire = self.type == "fire"
        for target in self.targets:
            who = play[target]
            who.tell(facts.PRESSED, amount=self.amount, type=self.type)
            resistance = who.sheet.fire_resistance if fire else who.sheet.cold_resistance
            if who.sheet.dead:
                who.tell(facts.IS_DEAD)
            elif resistance:
                who.tell(facts.RESISTS, type=self.type, points=resistance)
            else:
                raise_to(who, "burning" if fire else "freezing", self.amount)
