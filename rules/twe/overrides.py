"""The GM's corrections, which set state directly and skip the rules."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import phrases
from rules.core.command import Command, Subject
from rules.core.refusals import AgainstRules, NotFound
from rules.core.scenes import InjuryId
from rules.twe import facts
from rules.twe.effects import drop_out, stop_continuous_actions
from rules.twe.injuries import InjuryKey, injure, kill
from rules.twe.moving import lapse_offer, move_die
from rules.twe.placing import Place
from rules.twe.sheet import F, Figure, Play
from rules.twe.track import TrackName


class AddInjury(Command):
    """Give a critical wound or an affliction, with no rivening or shattering."""

    label = "Add the injury"

    action: Literal["add_injury"] = "add_injury"
    character: Subject
    injury: InjuryKey

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        if who.sheet.is_mob:
            raise AgainstRules("A mob has no wounds or afflictions.")
        who.require_no_waiting_prompt()
        injure(who, self.injury)


class RemoveInjury(Command):
    """Heal one critical wound or affliction."""

    label = "Remove the injury"

    action: Literal["remove_injury"] = "remove_injury"
    character: Subject
    injury: InjuryId
    """Its id, or its key for the oldest of that kind."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        injuries = who.wounds + who.afflictions
        injury = next((each for each in injuries if self.injury in (each.id, each.key)), None)
        if injury is None:
            raise NotFound.at("injury", "{who} does not have it", who=who)
        who.cure(injury)
        who.tell(facts.CURED, injury=injury.key)


class Override(Command):
    """Set any state directly, death too. Fields left out stay as they are."""

    label = "Override"

    action: Literal["override"] = "override"
    character: Subject
    dead: bool | None = None
    knocked_out: bool | None = None
    shattered: bool | None = None
    rivening: Annotated[int, Field(ge=0, le=99)] | None = None
    """The rivening die. 0 stops the rivening and leaves the two dice where they were."""
    forced: Literal[F, "none"] | None = None
    stamina: Place | None = None
    poise: Place | None = None
    drop_prompts: bool = Field(False, title="Drop open choices and queued hits")

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        if who.sheet.is_mob and (self.rivening or self.shattered):
            raise AgainstRules("A mob neither rivens nor shatters.")
        if who.sheet.is_epic and self.rivening:
            raise AgainstRules("An epic character does not riven.")
        if self.drop_prompts:
            who.close(*who.prompts)
            who.set(queue=())
            who.tell(facts.PROMPTS_DROPPED)
        if not self.dead:
            who.require_no_waiting_prompt()
        self._set_states(who)
        self._place(who, "stamina", self.stamina)
        self._place(who, "poise", self.poise)
        if self.dead and not who.sheet.dead:
            who.tell(facts.OVERRIDDEN, field="dead", value=True)
            kill(who)
        if who.sheet.dead and (who.sheet.rivening or who.sheet.knocked_out or who.sheet.shattered):
            raise AgainstRules("{who} is dead. Override that too.", who=who)
        if who.sheet.rivening or who.sheet.knocked_out:
            lapse_offer(who)
        if who.sheet.knocked_out:
            drop_out(who)
        if who.sheet.shattered:
            stop_continuous_actions(who)
        if not play.facts:
            who.tell(phrases.NO_CHANGE)

    def _set_states(self, who: Figure) -> None:
        states = {
            "dead": False if self.dead is False else None,
            "knocked_out": self.knocked_out,
            "shattered": self.shattered,
            "rivening": self.rivening,
            "forced": self.forced,
        }
        for field, value in states.items():
            if value is not None:
                cleared = field in ("rivening", "forced") and value in (0, "none")
                who.set(**{field: None if cleared else value})
                who.tell(facts.OVERRIDDEN, field=field, value=value)

    @staticmethod
    def _place(who: Figure, track: TrackName, place: Place | None) -> None:
        if place:
            die = place.die_for(who, track)
            move_die(who, track, die)
            who.tell(facts.OVERRIDDEN, field=track, value=who.sheet.place(track))
