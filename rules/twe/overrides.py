"""The GM's corrections, which set state directly and skip the rules."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core import phrases
from rules.core.command import Command, Subject
from rules.core.fields import OnForms, word_for
from rules.core.model import Name
from rules.core.refusals import AgainstRules, Invalid, NotFound
from rules.core.scenes import InjuryId
from rules.twe import facts
from rules.twe.effects import drop_out, stop_continuous_actions
from rules.twe.injuries import INJURIES, InjuryKey, cure, injure, kill, own_rows, suffer
from rules.twe.moving import lapse_offer, move_die
from rules.twe.placing import Place
from rules.twe.sheet import F, Figure, FormPlan, Play
from rules.twe.track import TIERS, TrackName


class AddInjury(Command):
    """Give a critical wound or an affliction, with no rivening or shattering."""

    label = "Add the injury"

    action: Literal["add_injury"] = "add_injury"
    character: Subject
    injury: Annotated[InjuryKey | Name, OnForms(hint="")]
    """One of the game's keys, or the name of a row that the group has added to a table."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.picks["injury"] = [(key, word_for(key)) for key in get_args(InjuryKey)]
        form.picks["injury"] += [(name, name) for name in own_rows(form.table)]

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        if who.sheet.is_mob:
            raise AgainstRules("A mob has no wounds or afflictions.")
        who.require_no_waiting_prompt()
        if self.injury in INJURIES:
            injure(who, self.injury)
        elif found := own_rows(play).get(self.injury):
            suffer(who, *found)
        else:
            raise Invalid.at("injury", "neither table has it")


class RemoveInjury(Command):
    """Heal one critical wound or affliction."""

    label = "Remove the injury"

    action: Literal["remove_injury"] = "remove_injury"
    character: Subject
    injury: Annotated[InjuryId, OnForms(hint="")]
    """Its id, or its key for the oldest of that kind."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        injuries = who.wounds + who.afflictions
        injury = next((each for each in injuries if self.injury in (each.id, each.key)), None)
        if injury is None:
            raise NotFound.at("injury", "{who} does not have it", who=who)
        cure(who, injury)


class Override(Command):
    """Set any state directly, death too. The rest stays as it is."""

    label = "Override"

    action: Literal["override"] = "override"
    character: Subject
    dead: bool | None = None
    knocked_out: bool | None = None
    shattered: bool | None = None
    rivening: Annotated[int, Field(ge=0, le=99)] | None = None
    """The rivening die. 0 stops the rivening and leaves the two dice where they were."""
    forced: Annotated[Literal[F, "none"] | None, OnForms(options={"none": "Not forced"})] = None
    stamina: Place | None = None
    poise: Place | None = None
    drop_prompts: bool = Field(False, title="Drop open choices and queued hits")

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        if not (character := form.character("character")):
            return
        sheet, states = character.sheet, ("dead", "knocked_out", "shattered")
        form.stored = {state: getattr(sheet, state) for state in states}
        form.stored |= {"rivening": sheet.rivening or 0, "forced": sheet.forced or "none"}
        for track, tiers in TIERS.items():
            die = sheet.die(track)
            place = {**dict(die), "tier": tiers[-die.tiers_left] if sheet.has_named_tiers else None}
            form.stored |= {f"{track}.{name}": value for name, value in place.items()}
            form.offer(f"{track}.tier", tiers)
            form.leave_out(f"{track}.{'tiers_left' if sheet.has_named_tiers else 'tier'}")
        if not sheet.has_named_tiers:
            form.leave_out("rivening", *["shattered"] * sheet.is_mob)
        if not (character.prompts or sheet.queue):
            form.leave_out("drop_prompts")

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
