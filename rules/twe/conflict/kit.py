"""The commands that add, change and handle boons."""

from typing import Literal

from pydantic import Field

from rules.core import phrases
from rules.core.command import Command, Subject
from rules.core.edits import given, real_changes
from rules.core.model import Key, Model, Name
from rules.core.refusals import AgainstRules, Invalid, NotFound
from rules.twe.boons import cannot_hold, lose, put
from rules.twe.conflict import facts
from rules.twe.conflict.action import act_without_rolling
from rules.twe.conflict.limits import Overrule, permit, why_helpless
from rules.twe.sheet import Character, Figure, Play
from rules.twe.traits import (
    CAN_BE_ELEMENTAL,
    Boon,
    Carried,
    DamageType,
    Form,
    Quality,
    Strength,
    Use,
)

MOST_BOONS = 30
Handling = Literal["ready", "stow", "drop", "recover"]


class AddBoon(Command):
    """Add a weapon, a shield, a script, a costume or any other advantage."""

    label = "Add the boon"
    prepares = True
    for_players = True

    action: Literal["add_boon"] = "add_boon"
    character: Subject
    name: Name
    use: Use = "offensive"
    """Strive deals an offensive boon. A defensive one resists damage, on top of armor."""
    form: Form = "physical"
    amount: Strength
    type: DamageType | None = None
    """Left out, it deals the type of its owner's threat, or resists both types of its form."""
    quality: Quality = "standard"
    """Disarming destroys a physical boon of low quality."""
    carried: Carried = "held"
    """A worn physical boon cannot be taken. The Crippled cannot hold a physical one."""
    penetrating: bool = False
    """What it deals skips armor and resistance."""
    elemental: bool = False
    """It penetrates, but elemental immunity cancels it. Bashing and lethal only."""
    stowed: bool = Field(False, title="Not readied yet")

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        play.by_hand()
        if len(who.sheet.boons) >= MOST_BOONS:
            raise AgainstRules("A sheet holds {most} boons at most.", most=MOST_BOONS)
        fields = self.model_dump(include=set(Boon.model_fields) - {"id"})
        boon = Boon(id=play.fresh_id(), **fields)
        _require_sound(boon)
        who.set(boons=(*who.sheet.boons, boon))
        put(who, boon.but(readied=not (self.stowed or cannot_hold(who.character, boon))))
        who.tell(facts.GAINS, name=self.name)


class BoonCommand(Command):
    for_players = True

    character: Subject
    boon: Key

    def found(self, who: Figure) -> Boon:
        for boon in who.sheet.boons:
            if boon.id == self.boon:
                return boon
        raise NotFound.at("boon", "{who} has none with that id", who=who)


class BoonFields(Model):
    name: Name | None = None
    amount: Strength | None = None
    type: DamageType | None = None
    quality: Quality | None = None
    penetrating: bool | None = None
    elemental: bool | None = None


class EditBoon(BoonFields, BoonCommand):
    """Change a boon. Fields left out stay as they are."""

    label = "Save the boon"
    prepares = True

    action: Literal["edit_boon"] = "edit_boon"
    seen: BoonFields | None = Field(None, alias="from")
    """The values that the sender saw. A field that has changed since is `stale`."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        boon = self.found(who)
        play.by_hand()
        wanted = self.model_dump(include=set(BoonFields.model_fields), exclude_none=True)
        changes = real_changes(boon, wanted, given(self.seen))
        _require_sound(boon.but(**changes))
        put(who, boon.but(**changes))
        for field, value in changes.items():
            who.tell(facts.ALTERS, name=boon.name, field=field, value=value)
        if not changes:
            who.tell(phrases.NO_CHANGE)


class RemoveBoon(BoonCommand):
    """Take a boon off the sheet."""

    label = "Remove the boon"
    prepares = True

    action: Literal["remove_boon"] = "remove_boon"

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        boon = self.found(who)
        play.by_hand(for_the_worse=True)
        who.set(boons=tuple(each for each in who.sheet.boons if each is not boon))
        who.tell(facts.GIVES_UP, name=boon.name)


class HandleBoon(BoonCommand):
    """Ready, stow or drop a boon as a minor action, or recover a dropped one as a major action."""

    label = "Handle the boon"

    action: Literal["handle_boon"] = "handle_boon"
    handling: Handling
    overrule: Overrule = False

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        boon = self.found(who)
        objection = objection_to_handling(who.character, boon, self.handling)
        permit(who, objection, overrule=self.overrule)
        if self.handling == "drop":
            lose(who, boon, "dropped")
            return
        if self.handling == "recover":
            act_without_rolling(who, None, overrule=self.overrule)
        boon = boon.but(lost=None, readied=self.handling == "ready")
        put(who, boon)
        who.tell(facts.HANDLES, name=boon.name, state=boon.state)


def _require_sound(boon: Boon) -> None:
    for manner in ("penetrating", "elemental"):
        if getattr(boon, manner) and boon.use == "defensive":
            raise Invalid.at(manner, "only an offensive boon can be {manner}", manner=manner)
    can_be = boon.type in CAN_BE_ELEMENTAL if boon.type else boon.form == "physical"
    if boon.elemental and not can_be:
        raise Invalid.at("elemental", "only bashing and lethal damage can be elemental")


def objection_to_handling(owner: Character, boon: Boon, handling: Handling) -> AgainstRules | None:
    if reason := why_helpless(owner):
        return AgainstRules("{who} can handle nothing, being {reason}.", who=owner, reason=reason)
    if boon.lost == "denied":
        return AgainstRules("{boon} is denied until the scene ends.", boon=boon.name)
    if boon.lost == "destroyed":
        return AgainstRules("{boon} is destroyed.", boon=boon.name)
    if boon.lost and handling != "recover":
        return AgainstRules("{boon} was dropped, and must be recovered first.", boon=boon.name)
    if not boon.lost and handling == "recover":
        return AgainstRules("{boon} has not been dropped.", boon=boon.name)
    if handling in ("ready", "recover") and cannot_hold(owner, boon):
        return AgainstRules("{who} is Crippled, and can hold nothing.", who=owner)
    return None
