"""Wound points: what a fight or a hazard leaves, and what takes them away."""

from typing import Annotated, Literal

from rules.core import phrases
from rules.core.command import Command, Targets
from rules.core.fields import OnForms
from rules.core.model import Amount
from rules.wilder_world import facts
from rules.wilder_world.damage import fall, hurt, require_alive, rise
from rules.wilder_world.sheet import MINOR, Character, Figure, FormPlan, Play

DAMAGE_PER_WOUND = 3


def wounds_due(character: Character) -> int:
    """The wound points that they would take if the fight ended now."""
    sheet = character.sheet
    if character.kind == MINOR or sheet.dead:
        return 0
    beyond = max(0, sheet.physical - sheet.toughness)
    return min(beyond // DAMAGE_PER_WOUND + sheet.felled_by_force, sheet.max_hp)


def end_fight(who: Figure, *, after_fight: bool) -> None:
    sheet, scene = who.sheet, who.play.scene
    who.set(guard=None, fresh_from_hazards=0)
    if sheet.dead:
        return
    fresh = sheet.fresh_in(scene)
    kept = min(fresh, sheet.fresh_from_hazards) if after_fight else 0
    if kept:
        who.set(fresh=kept, fresh_until=scene + 1)
    if fresh > kept:
        who.tell(facts.GROWS_OLD, points=fresh - kept)
    points = wounds_due(who.character)
    who.set(physical=0, mental=0, felled_by_force=False, fate=None)
    if sheet.physical and who.kind != MINOR:
        who.tell(facts.RECKONS, physical=sheet.physical, toughness=sheet.toughness)
        if sheet.felled_by_force:
            who.tell(facts.FELLED)
        _wound(who, points, fresh_until=scene + 1)
    if who.sheet.hp > sheet.hp:
        who.tell(facts.RALLIES, hp=who.sheet.hp)


def _wound(who: Figure, points: int, fresh_until: int) -> None:
    sheet = who.sheet
    who.tell(facts.WOUNDED, points=points)
    if not points:
        return
    who.set(
        wound_points=sheet.wound_points + points,
        fresh=sheet.fresh_in(fresh_until) + points,
        fresh_until=fresh_until,
    )
    who.tell(facts.MAXIMUM, most=who.sheet.max_hp)
    if not who.sheet.max_hp:
        who.tell(facts.TOO_HURT)


def mend(who: Figure, points: int) -> None:
    """Take wound points away: the last fight's, then those of hazards since, then old ones."""
    sheet = who.sheet
    fresh = max(0, sheet.fresh - points)
    who.set(
        wound_points=sheet.wound_points - points,
        fresh=fresh,
        fresh_from_hazards=min(sheet.fresh_from_hazards, fresh),
    )
    who.tell(facts.MAXIMUM, most=who.sheet.max_hp)
    rise(who)


def rest(who: Figure) -> None:
    if points := who.sheet.wound_points:
        who.tell(facts.RESTS, points=points)
        mend(who, points)


class Hazard(Command):
    """A fall, a trap or the like gives wound points directly.

    Even lethal peril kills no player character unless the adventure says so. Whoever fails the
    roll for a stunt that would be fatal has only lost their nerve, and takes nothing.
    """

    label = "Send the hazard"
    for_players = True

    action: Literal["hazard"] = "hazard"
    targets: Targets
    amount: Annotated[Amount, OnForms(label="Wounds", hint="A minor NPC takes them as damage.")]
    """Wound points. A minor NPC takes them as damage."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.title, form.first["amount"] = "A hazard", 1
        form.help = "A fall or a trap gives wounds directly. Even a lethal one only wounds a hero."

    def resolve(self, play: Play) -> None:
        for target in self.targets:
            who = play[target]
            who.tell(facts.HAZARD)
            if who.kind == MINOR or who.sheet.dead:
                hurt(who, self.amount, "physical", None)
                continue
            before, points = who.sheet.hp, min(self.amount, who.sheet.max_hp)
            _wound(who, points, fresh_until=play.scene)
            who.set(fresh_from_hazards=who.sheet.fresh_from_hazards + points)
            who.tally_damage(before - who.sheet.hp, None)
            if before and not who.sheet.hp:
                fall(who, None)


class Miracle(Command):
    """Miraculous healing takes away wound points, however old."""

    label = "Heal by a miracle"

    action: Literal["miracle"] = "miracle"
    targets: Targets
    amount: Annotated[Amount | None, OnForms(label="Wounds", blank="All", hint="")] = None
    """Wound points. Leave it empty for all of them."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.offer_those("targets", lambda each: each.sheet.wound_points)

    def resolve(self, play: Play) -> None:
        for target in self.targets:
            who = play[target]
            require_alive(who)
            wounds = who.sheet.wound_points
            if points := min(wounds, self.amount or wounds):
                who.tell(facts.HEALED, points=points)
                mend(who, points)
            else:
                who.tell(phrases.NO_CHANGE)
