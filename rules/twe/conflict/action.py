"""A major action, and the effects that last until one."""

from typing import Literal

from pydantic import Field

from rules.core.command import Command, Named, Subject
from rules.core.model import Key, Sentence
from rules.core.refusals import AgainstRules, NotFound
from rules.twe.conflict import facts
from rules.twe.conflict.call import tick
from rules.twe.conflict.chase import give_up_pursuit
from rules.twe.conflict.limits import (
    Overrule,
    objection_to_action,
    permit,
    require_finished,
    require_present,
)
from rules.twe.effects import CONTINUOUS, are_allies, end, standing, stop_continuous_actions
from rules.twe.sheet import Figure, Play


def take_action(actor: Figure, target: Figure | None) -> bool:
    """Count a major action. True if it comes from hiding."""
    play, table = actor.play, actor.play.table
    tick(play, actor.id)
    end(play, standing(table, "block", by=actor.id) + standing(table, "weaken", on=actor.id))
    if target is None:
        return False
    ambush = standing(table, "hide", by=actor.id, on=target.id)
    pointed_out = [
        effect
        for effect in standing(table, "hide", by=target.id)
        if are_allies(actor.character, play[effect.on].character)
    ]
    end(play, ambush + pointed_out)
    return bool(ambush)


def act_without_rolling(who: Figure, target: Figure | None, *, overrule: bool) -> None:
    table = who.play.table
    require_present(table, who.id, target.id if target else None)
    require_finished(who)
    objection = objection_to_action(table, who.character, target.character if target else None)
    permit(who, objection, overrule=overrule)
    who.tell(facts.ACTS)
    if target:
        who.tell(facts.AGAINST, opponent=target)
    take_action(who, target)
    give_up_pursuit(who)


class Act(Command):
    """Take a major action that needs no roll. It ends what lasts until the next action."""

    label = "Act without rolling"
    for_players = True

    action: Literal["act"] = "act"
    character: Subject
    opponent: Named | None = Field(None, title="Against")
    aim: Sentence = ""
    overrule: Overrule = False

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        target = play[self.opponent] if self.opponent else None
        act_without_rolling(who, target, overrule=self.overrule)
        if self.aim:
            who.tell(facts.AIM, aim=self.aim)


class LetGo(Command):
    """Stop the continuous actions that a character keeps up: a chase, a hold or a Whisper."""

    label = "Let go"
    for_players = True

    action: Literal["let_go"] = "let_go"
    character: Subject

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        if not standing(play.table, *CONTINUOUS, by=who.id):
            raise AgainstRules("{who} keeps up no continuous action.", who=who)
        stop_continuous_actions(who)


class RemoveEffect(Command):
    """End an effect before its time."""

    label = "Remove the effect"

    action: Literal["remove_effect"] = "remove_effect"
    effect: Key
    """The `effect` of one of a character's badges."""

    def resolve(self, play: Play) -> None:
        effects = [each for each in standing(play.table) if each.id == self.effect]
        if not effects:
            raise NotFound.at("effect", "it has ended, or never stood")
        end(play, effects)
