"""Raising a die."""

from typing import Literal

from rules.core.command import Command, Targets
from rules.core.model import Amount
from rules.twe import facts
from rules.twe.moving import move_die, tell_die
from rules.twe.sheet import Character, Figure, FormPlan, Play
from rules.twe.track import Die, TrackName


def why_stuck(character: Character, track: TrackName) -> str | None:
    """Why a die cannot be healed or moved by hand at all."""
    if character.sheet.gone:
        return character.sheet.gone
    if character.sheet.rivening:
        return "in the midst of rivening"
    if character.sheet.shattered and track == "poise":
        return "shattered"
    return None


def ceiling(character: Character, track: TrackName) -> tuple[int, str]:
    """The most points that a die can be raised to, and what stops it there."""
    sheet = character.sheet
    if track == "stamina" and any(wound.key == "run_through" for wound in character.wounds):
        return max(sheet.resolve, sheet.points(track)), "Run Through"
    if track == "stamina" and sheet.members and sheet.members != sheet.mustered:
        return sheet.members * sheet.resolve, "short of members, whom only an edit brings back"
    return sheet.height(track) * sheet.most(track), "at the top already"


def heal(who: Figure, track: TrackName, amount: int) -> None:
    who.require_no_waiting_prompt()
    who.tell(facts.HEALS, amount=amount, track=track)
    points = who.sheet.points(track)
    highest, limit = ceiling(who.character, track)
    if reason := why_stuck(who.character, track) or (points >= highest and limit):
        who.tell(facts.CANNOT_HEAL, reason=reason)
        return
    move_die(who, track, Die.with_points(min(points + amount, highest), who.sheet.most(track)))
    tell_die(who, facts.RISES, track)


class Heal(Command):
    """Raise a die, climbing tiers. It wakes nobody."""

    label = "Heal"
    for_players = True

    action: Literal["heal"] = "heal"
    targets: Targets
    track: TrackName
    amount: Amount

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.first["track"] = "stamina"
        form.offer_those("targets", lambda each: not (each.is_waiting or each.sheet.rivening))

    def resolve(self, play: Play) -> None:
        play.by_hand()
        for target in self.targets:
            heal(play[target], self.track, self.amount)
