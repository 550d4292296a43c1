"""Marking and clearing health boxes. Every change to the track goes through `_mark`."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.core import phrases
from rules.core.command import Command, Subject, Targets
from rules.core.damage import TypedDamage
from rules.core.fields import OnForms
from rules.core.model import Amount, Label
from rules.core.refusals import AgainstRules, Invalid, Stale
from rules.straalara import facts
from rules.straalara.sheet import DamageType, Figure, FormPlan, Play
from rules.straalara.track import SIGNS, Track

GRAVEST_FIRST = list(SIGNS)
_HEALED = OnForms(label="Which", blank="The lightest", hint="")


def track_of(who: Figure) -> Track:
    return Track(who.sheet, who.play.house_rules)


def require_alive(who: Figure) -> None:
    if who.sheet.dead:
        raise AgainstRules("{who} is dead.", who=who)


def _mark(who: Figure, wounds: Iterable[DamageType], attacker: str | None = None) -> None:
    before = track_of(who)
    marks, room = sorted(wounds, key=GRAVEST_FIRST.index), len(before.boxes)
    spilt = len(marks[room:])
    overflow = before.overflow + spilt if len(marks) >= room else 0
    who.set(marks=tuple(marks[:room]), overflow=overflow)

    track = track_of(who)
    if (marked := len(track.marks) - len(before.marks)) > 0:
        who.tally_damage(marked, attacker)
    tell_level(who, before)
    if spilt:
        who.tell(facts.OVERFLOWS, count=spilt)


def tell_level(who: Figure, before: Track) -> None:
    track = track_of(who)
    if track.incapacitated and not before.incapacitated:
        who.tell(phrases.FALLS)
    who.tell(facts.LEVEL, level=track.level)
    if track.marks:
        who.tell(facts.SIGNS, signs=track.signs)
    if track.dice_penalty:
        who.tell(facts.PENALTY, penalty=track.dice_penalty)


class Damage(TypedDamage):
    """Mark wounds. Graver ones go first and push lighter ones down."""

    hit, hit_by = facts.HIT, facts.HIT_BY

    amount: Amount
    """Health levels, after soak."""
    type: DamageType

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.first["amount"] = 1

    def strike(self, who: Figure) -> None:
        if who.sheet.dead:
            who.tell(facts.IS_DEAD)
            return
        _mark(who, track_of(who).marks + (self.type,) * self.amount, self.attacker)


class Heal(Command):
    """Clear wounds, the lightest first."""

    label = "Heal"
    for_players = True

    action: Literal["heal"] = "heal"
    targets: Targets
    amount: Amount
    type: Annotated[DamageType | None, _HEALED] = Field(None, title="Only")
    """Leave it empty to heal wounds of any type."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.offer_those("targets", lambda each: each.sheet.marks)
        form.help, form.labels["amount"], form.first["amount"] = "", "Wounds to clear", 1

    def resolve(self, play: Play) -> None:
        play.by_hand()
        for target in self.targets:
            who = play[target]
            require_alive(who)
            marks = list(track_of(who).marks)
            healed = [mark for mark in reversed(marks) if self.type in (None, mark)][: self.amount]
            for mark in healed:
                marks.remove(mark)
            who.tell(facts.HEALS, count=len(healed))
            if healed:
                _mark(who, marks)


class SetBox(Command):
    """Change or clear the wound in one box. Marking an empty box fills those above it too."""

    label = "Mark the box"
    moves_track = True
    for_players = True

    action: Literal["set_box"] = "set_box"
    character: Subject
    box: Annotated[int, Field(ge=1, le=10)]
    """1 is the top one."""
    mark: Annotated[Literal[DamageType, "none"], OnForms(options={"none": "Erase"})]
    seen: Label | None = Field(None, alias="from")
    """The sheet's `track` as the sender saw it. If it has changed since, the command is `stale`."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        require_alive(who)
        track = track_of(who)
        if self.box > len(track.boxes):
            raise Invalid.at("box", "this track has {count} boxes", count=len(track.boxes))
        if self.seen not in (None, track.signs):
            raise Stale("The track has just changed. Click again if you still mean to.")
        marks = list(track.marks)
        old = marks.pop(self.box - 1) if self.box <= len(marks) else None
        if self.mark == (old or "none"):
            who.tell(phrases.NO_CHANGE)
            return
        if self.mark != "none":
            marks += [self.mark] * (1 if old else self.box - len(marks))
        graver = old is None or self.mark in GRAVEST_FIRST[: GRAVEST_FIRST.index(old)]
        play.by_hand(for_the_worse=graver)
        who.tell(facts.MARKED)
        _mark(who, marks)


class Override(Command):
    """Rule on torpor, death and wounds past the last box. Fields left out stay as they are."""

    label = "Rule on it"

    action: Literal["override"] = "override"
    character: Subject
    torpor: Annotated[bool | None, OnForms(label="In torpor")] = None
    dead: bool | None = None
    settle_overflow: bool = Field(False, title="Clear the wounds past the last box")

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.title, form.help = "Torpor or death", "The rules leave both to you."
        if who := form.character("character"):
            form.stored = {"torpor": who.sheet.torpor, "dead": who.sheet.dead}
            if not Track(who.sheet, form.table.house_rules).overflow:
                form.leave_out("settle_overflow")

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        if self.torpor not in (None, who.sheet.torpor):
            who.set(torpor=self.torpor, overcoming_injury=False)
            if self.torpor:
                who.tell(facts.TORPOR)
            else:
                who.tell(facts.STATE, state="out of torpor")
        if self.dead not in (None, who.sheet.dead):
            who.set(dead=self.dead)
            who.close(*who.prompts)
            state = "dead" if self.dead else "no longer marked dead"
            who.tell(facts.GRAVE_STATE if self.dead else facts.STATE, state=state)
        if self.settle_overflow and track_of(who).overflow:
            who.set(marks=track_of(who).marks, overflow=0)
            who.tell(facts.OVERFLOW_SETTLED)
        if not play.facts:
            who.tell(phrases.NO_CHANGE)
