"""Engagements, the end of a Turn, and the World's Turn that ticks everybody."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.command import Command, Named
from rules.core.extras.time import end_round, take_turn
from rules.core.fields import OnForms
from rules.core.refusals import AgainstRules
from rules.impairments import facts
from rules.impairments.bars import drain, hurt
from rules.impairments.conditions import raise_to
from rules.impairments.consciousness import collapse, face_death, lapse_check
from rules.impairments.maladies import take_effect
from rules.impairments.sheet import ENGAGEMENT, Condition, Engagement, Figure, Play, engagement_at

DRAINS: tuple[Condition, ...] = ("freezing", "suffocating", "petrifying")


def _living(play: Play) -> list[Figure]:
    return [who for who in play.in_play if not who.sheet.dead]


def _burn(who: Figure) -> None:
    sheet = who.sheet
    if not (rank := sheet.rank("burning")):
        return
    who.tell(facts.BURNS, amount=rank)
    hurt(who, rank)
    raise_to(who, "burning", rank + 1)
    for gear, quality in (("armor", sheet.armor_quality), ("apparel", sheet.apparel_quality)):
        if quality:
            who.set(**{f"{gear}_quality": quality - 1})
            who.tell(facts.SCORCHED, gear=gear, quality=quality - 1)


def _sap(who: Figure, condition: Condition) -> None:
    if not (rank := who.sheet.rank(condition)):
        return
    if lost := min(rank, who.sheet.vigor):
        who.tell(facts.DRAINED, amount=lost, condition=condition)
        drain(who, lost)
    else:
        who.tell(facts.WASTES, amount=rank, condition=condition)
        hurt(who, rank)


def disengage(who: Figure) -> None:
    if lapse_check(who):
        who.tell(facts.CHECK_LAPSES)
    collapse(who)


def end_engagement(play: Play) -> None:
    if play.shared.pop(ENGAGEMENT, None):
        play.tell(facts.DISENGAGED)
    for who in _living(play):
        disengage(who)
        take_effect(who)


class WorldTurn(Command):
    """Once a Round: Burning, then the drains, then death and the Checks on Death's Door."""

    label = "World's Turn"

    action: Literal["world_turn"] = "world_turn"

    def resolve(self, play: Play) -> None:
        for who in play.in_play:
            who.require_no_waiting_prompt()
        if engagement := engagement_at(play):
            play.tell(facts.ROUND_ENDS, round=engagement.round)
            play.shared[ENGAGEMENT] = engagement.but(round=engagement.round + 1)
        else:
            play.tell(facts.WORLD_TURNS)
        for who in _living(play):
            collapse(who)
            _burn(who)
            for condition in DRAINS:
                _sap(who, condition)
            if engagement:
                face_death(who)
            if not who.sheet.dead:
                take_effect(who)
            end_round(who)


class EndTurn(Command):
    """End a Turn. New maladies take effect, and its creature falls if it was collapsing."""

    label = "End a Turn"

    action: Literal["end_turn"] = "end_turn"
    character: Annotated[Named | None, OnForms(blank="Anybody's")] = Field(None, title="Whose Turn")

    def resolve(self, play: Play) -> None:
        ending = play[self.character] if self.character else None
        affected = _living(play)
        if ending and ending.profile.visibility == "hidden":
            # Players must not be able to count the Turns of a creature that they cannot see.
            ending.tell(facts.UNSEEN_TURN_ENDS)
            hidden = [who for who in affected if who.profile.visibility == "hidden"]
            affected = [who for who in hidden if who.id == ending.id or not who.profile.owner]
        else:
            play.tell(facts.TURN_ENDS)
        if ending:
            collapse(ending)
            take_turn(ending, within_a_round=True)
        for who in affected:
            take_effect(who)


class StartEngagement(Command):
    """Start an Engagement. Only in one can a World's Turn call for a Check, or kill."""

    label = "Start an Engagement"

    action: Literal["start_engagement"] = "start_engagement"

    def resolve(self, play: Play) -> None:
        if engagement_at(play):
            raise AgainstRules("An Engagement is already under way.")
        play.shared[ENGAGEMENT] = Engagement(started=play.event)
        play.tell(facts.ENGAGED)


class EndEngagement(Command):
    """End the Engagement, and carry on with the scene."""

    label = "End the Engagement"
    drops_choices = True

    action: Literal["end_engagement"] = "end_engagement"

    def resolve(self, play: Play) -> None:
        if not engagement_at(play):
            raise AgainstRules("No Engagement is under way.")
        end_engagement(play)
