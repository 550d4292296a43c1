"""Moving a die by hand."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.core import phrases
from rules.core.command import Command, Subject
from rules.core.fields import OnForms
from rules.core.model import Model
from rules.core.refusals import AgainstRules, Invalid, Stale
from rules.twe import facts
from rules.twe.healing import ceiling, why_stuck
from rules.twe.moving import move_die, tell_die
from rules.twe.sheet import Figure, FormPlan, Play, Sheet
from rules.twe.track import TIERS, Die, Face, TierName, Tiers, TrackName


def _one_step(by: int) -> int:
    if by == 0:
        raise ValueError("must be 1 or -1")
    return by


OneStep = Annotated[int, Field(ge=-1, le=1), AfterValidator(_one_step)]


class Place(Model):
    tier: TierName | None = None
    tiers_left: Annotated[Tiers | None, OnForms(hint="1 is the bottom one.")] = None
    """In place of `tier`: 1 is the bottom one."""
    value: Annotated[Face, OnForms(label="Die")]

    def tiers_on(self, sheet: Sheet, track: TrackName) -> int | None:
        if self.tier is None:
            return self.tiers_left
        if not sheet.has_named_tiers:
            raise Invalid.at(
                "tier", "a mob's or an epic character's have no names, so give tiers_left"
            )
        tiers = TIERS[track]
        if self.tier not in tiers:
            raise Invalid.at("tier", "{track} has {tiers}", track=track, tiers=tiers)
        tiers_left = len(tiers) - tiers.index(self.tier)
        if self.tiers_left not in (None, tiers_left):
            raise Invalid.at("tiers_left", "it disagrees with the tier given")
        return tiers_left

    def die_for(self, who: Figure, track: TrackName) -> Die:
        tiers_left = self.tiers_on(who.sheet, track)
        if tiers_left is None:
            raise Invalid.at("tier", "give a tier or tiers_left")
        if tiers_left > who.sheet.height(track):
            raise Invalid.at(
                "tiers_left", "the track has only {count}", count=who.sheet.height(track)
            )
        if self.value > who.sheet.most(track):
            raise Invalid.at("value", "this die goes up to {most}", most=who.sheet.most(track))
        return Die(tiers_left=tiers_left, value=self.value)


class StepDie(Command):
    """Move a die one step. It cannot fall this way, as a fall needs a damage type."""

    label = "Step"
    moves_track = True
    for_players = True

    action: Literal["step_die"] = "step_die"
    character: Subject
    track: TrackName
    by: OneStep
    """1 or -1."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        _require_movable(who, self.track)
        points = who.sheet.points(self.track) + self.by
        if points < 1:
            raise AgainstRules(
                "One more step and {who} falls. Send it as damage, whose type decides how.", who=who
            )
        _place(who, self.track, Die.with_points(points, who.sheet.most(self.track)))


class SetDie(Place, Command):
    """Put a die on a tier and a face."""

    label = "Place the die"
    moves_track = True
    for_players = True

    action: Literal["set_die"] = "set_die"
    character: Subject
    track: TrackName
    seen: Place | None = Field(None, alias="from")
    """Where the sender saw it. If it has moved since, the command is `stale`."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        if character := form.character("character"):
            form.leave_out("tiers_left" if character.sheet.has_named_tiers else "tier")

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        wanted = self.die_for(who, self.track)
        _require_movable(who, self.track)
        die = who.sheet.die(self.track)
        if self.seen and (
            self.seen.value != die.value
            or self.seen.tiers_on(who.sheet, self.track) not in (None, die.tiers_left)
        ):
            raise Stale(
                "The die has just moved to {place}. Place it again if you still mean to.",
                place=who.sheet.place(self.track),
            )
        _place(who, self.track, wanted)


def _require_movable(who: Figure, track: TrackName) -> None:
    who.require_no_waiting_prompt()
    if reason := why_stuck(who.character, track):
        raise AgainstRules("That die cannot move: {who} is {reason}.", who=who, reason=reason)


def _place(who: Figure, track: TrackName, die: Die) -> None:
    old, points = who.sheet.place(track), die.points(who.sheet.most(track))
    who.play.by_hand(for_the_worse=points <= who.sheet.points(track))
    if die == who.sheet.die(track):
        who.tell(phrases.NO_CHANGE)
        return
    highest, limit = ceiling(who.character, track)
    if points > highest:
        raise AgainstRules("That die cannot rise: {who} is {limit}.", who=who, limit=limit)
    move_die(who, track, die)
    tell_die(who, facts.MOVED, track, old=old)
