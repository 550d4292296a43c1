"""Correcting a hit that was noticed too late to undo."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.core import phrases
from rules.core.command import Command, Named, Subject
from rules.core.dice import NoDice
from rules.core.facts import Fact, Phrase
from rules.core.model import EventNumber
from rules.core.refusals import AgainstRules, NotFound, Stale
from rules.core.table import Recalled
from rules.twe import facts
from rules.twe.damage import require_sound
from rules.twe.falls import lower
from rules.twe.healing import why_stuck
from rules.twe.hit import attackers_tier, deal, record, what_gets_through
from rules.twe.moving import move_die, tell_die
from rules.twe.sheet import Figure, Hit, Play, Sheet
from rules.twe.track import TIERS, Die, TrackName, track_for
from rules.twe.traits import DamageType


class CorrectHit(Command):
    """Say what an earlier hit should have been. The difference lands on the dice as they are now.

    Fields left out stay as they were in that hit.
    """

    label = "Correct the hit"
    previews = True

    action: Literal["correct_hit"] = "correct_hit"
    event: EventNumber
    amount: Annotated[int, Field(ge=0, le=999)] | None = None
    """Before the attacker's tier and any armor. 0 if it should have missed."""
    type: DamageType | None = None
    attacker: Named | None = Field(None, title="New attacker")
    no_attacker: bool = Field(False, title="There was no attacker")
    penetrating: bool | None = None
    elemental: bool | None = None
    ignores_armor: bool | None = None
    harms_epic: bool | None = Field(None, title="Harms epic characters")
    character: Subject | None = Field(None, title="Single out")
    """Otherwise it is corrected for everyone it hit."""

    def recalls(self) -> int:
        return self.event

    def resolve(self, play: Play) -> None:
        recalled = play.before.recalled
        if recalled is None:
            raise NotFound.at("event", "not found at this table")
        if recalled.command.get("action") == self.action:
            raise AgainstRules(
                "That is a correction. Correct #{first} again.", first=recalled.command["event"]
            )
        struck = [fact.named["who"] for fact in recalled.facts if fact.key == facts.SENT.key]
        targets = [each for each in struck if self.character in (None, each)]
        if not targets:
            raise AgainstRules("#{event} holds no such hit to correct.", event=self.event)
        if recalled.undone.issuperset(targets):
            raise Stale("That hit has been undone.")
        for target in targets:
            if target in recalled.undone:
                continue
            if target not in play.characters:
                raise AgainstRules("Somebody it hit has left the scene. Name whom to correct.")
            self._correct(play[target], recalled)

    def _correct(self, who: Figure, recalled: Recalled[Sheet]) -> None:
        _require_landed(who, recalled)
        who.require_no_waiting_prompt()
        hit = self._as_it_should_have_been(_told(who, recalled, facts.SENT)[-1])
        require_sound(hit)
        who.tell(facts.CORRECTED, event=self.event)
        landed = _replay(who, recalled, hit)
        before = who.character
        for track in TIERS:
            due = landed if landed and track_for(landed.type) == track else None
            _settle(who, recalled, track, due, from_epic=hit.type == "epic")
        if who.character == before:
            who.tell(phrases.NO_CHANGE)

    def _as_it_should_have_been(self, sent: Fact) -> Hit:
        hit = Hit.load({**sent.values, "attacker": sent.named.get("attacker")})
        given = {name: getattr(self, name, None) for name in Hit.model_fields}
        hit = hit.but(**{name: value for name, value in given.items() if value is not None})
        return hit.but(attacker=None) if self.no_attacker else hit


def _told(who: Figure, recalled: Recalled[Sheet], *kinds: Phrase) -> list[Fact]:
    """What the hit and its standing corrections told of this character."""
    keys = {kind.key for kind in kinds}
    return [
        fact
        for event in (recalled, *recalled.followed_by)
        for fact in event.facts
        if fact.key in keys and fact.named["who"] == who.id and who.id not in event.undone
    ]


def _require_landed(who: Figure, recalled: Recalled[Sheet]) -> None:
    if _told(who, recalled, facts.QUEUED, facts.DEQUEUED, facts.MUST_CHOOSE_SACRIFICE):
        raise AgainstRules(
            "That hit on {who} was bound up with a choice. Send damage or heal instead.", who=who
        )
    if any(wound.detail.get("in_place_of") == recalled.number for wound in who.wounds):
        raise AgainstRules("{who} sacrificed to avoid that hit.", who=who)


def _replay(who: Figure, recalled: Recalled[Sheet], hit: Hit) -> Hit | None:
    """What would have got through, with everyone as they stood at the time."""
    now = who.play
    # An attacker named only by an earlier correction may have left the scene since.
    cast = {key: each for event in recalled.followed_by for key, each in event.before.items()}
    table = replace(now.before, characters={**cast, **now.characters, **recalled.before}, shared={})
    then = Play(now.game, table, NoDice(), now.sender)
    target, landed = then[who.id], None
    record(target, hit)
    if hit.amount:
        landed = what_gets_through(target, deal(target, hit, attackers_tier(then, hit)))
    now.facts += then.facts
    return landed


def _settle(
    who: Figure, recalled: Recalled[Sheet], track: TrackName, due: Hit | None, *, from_epic: bool
) -> None:
    losses = [f.values for f in _told(who, recalled, facts.LOST) if f.values["track"] == track]
    lost, moved = (sum(loss[key] for loss in losses) for key in ("points", "steps"))
    should = min(due.amount, recalled.before[who.id].sheet.points(track)) if due else 0
    if should == lost:
        return
    reason = why_stuck(who.character, track)
    if reason and not (reason == "defeated" and should < lost):
        raise AgainstRules("{who} is {reason}. Use an override.", who=who, reason=reason)
    if due and should > lost:
        who.tell(facts.OWES, amount=should - lost, track=track)
        lower(who, due.but(amount=should - lost), from_epic=from_epic)
        return
    # A fall costs a point that the die does not show, so it can have moved less than was lost.
    steps, most = max(0, moved - should), who.sheet.most(track)
    points = min(who.sheet.points(track) + steps, who.sheet.height(track) * most)
    move_die(who, track, Die.with_points(points, most))
    who.tell(facts.LOST, track=track, points=should - lost, steps=-steps)
    who.tally_damage(should - lost, _told(who, recalled, facts.SENT)[-1].named.get("attacker"))
    tell_die(who, facts.REFUNDED, track, amount=lost - should)
    if lost > moved:
        who.tell(facts.FALL_STANDS)
