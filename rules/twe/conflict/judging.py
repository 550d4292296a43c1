"""What may be said after the dice have fallen: the number to reach, and a point more or less."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.command import Command, Subject, Targets
from rules.core.fields import OnForms
from rules.core.refusals import AgainstRules
from rules.twe.conflict import facts
from rules.twe.conflict.aftermath import Aftermath
from rules.twe.conflict.attempt import MOST_MODIFIER, TargetNumber
from rules.twe.conflict.open_roll import (
    OpenRoll,
    close_roll,
    open_roll,
    open_rolls,
    require_open_roll,
)
from rules.twe.placing import OneStep
from rules.twe.sheet import Figure, Play


class UnjudgedRolls(Command):
    targets: Targets | None = None
    """Left out, it is everybody whose roll waits for a number."""

    def rolls_meant(self, play: Play) -> list[OpenRoll]:
        waiting = {each.character: each for each in open_rolls(play.table) if not each.verdict}
        for target in self.targets or ():
            if target not in waiting:
                raise AgainstRules("{who} has no roll that waits for a number.", who=play[target])
        if not waiting:
            raise AgainstRules("No roll waits for a number.")
        rolls = [waiting[each] for each in self.targets or waiting]
        play.answers = rolls[0].event
        return rolls


class JudgeRoll(UnjudgedRolls):
    """Name the number for rolls that were made without one."""

    label = "Judge"
    previews = True

    action: Literal["judge_roll"] = "judge_roll"
    target_number: Annotated[TargetNumber, OnForms(label="Number to reach")]
    secret: bool = Field(False, title="Keep the number secret")

    def resolve(self, play: Play) -> None:
        for roll in self.rolls_meant(play):
            who, secret = play[roll.character], roll.attempt.secret or self.secret
            judged = roll.but(
                attempt=roll.attempt.but(secret=secret),
                reckoning=roll.reckoning.against(self.target_number),
            )
            who.tell(facts.JUDGED, total=judged.action_power)
            judged.tell_result(who)
            judged.conclude(who)


class LeaveRoll(UnjudgedRolls):
    """Let rolls stand without a number."""

    label = "Leave it"

    action: Literal["leave_roll"] = "leave_roll"

    def resolve(self, play: Play) -> None:
        for roll in self.rolls_meant(play):
            play[roll.character].tell(facts.STANDS)
            close_roll(play[roll.character])


class AdjustRoll(Command):
    """Add 1 to a character's latest roll, or take 1 off, until its end is chosen."""

    label = "Change the roll"
    for_players = True

    action: Literal["adjust_roll"] = "adjust_roll"
    character: Subject
    by: OneStep
    """1 or -1."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        roll = require_open_roll(who)
        play.by_hand(for_the_worse=self.by < 0)
        adjusted = roll.but(adjustment=roll.adjustment + self.by)
        most = roll.leeway(play.table, is_gm=play.sender.is_gm)
        if abs(adjusted.adjustment) > max(most, abs(roll.adjustment)):
            remark = (
                "" if most == MOST_MODIFIER else "against a secret number, unless the GM does it"
            )
            raise AgainstRules(
                "A roll changes by {most} at most{why:after}.", most=most, why=remark
            )
        play.answers = roll.event
        who.tell(facts.ADJUSTED, by=self.by, total=adjusted.action_power)
        adjusted.tell_result(who)
        _settle_again(who, roll, adjusted)


def _settle_again(who: Figure, roll: OpenRoll, adjusted: OpenRoll) -> None:
    play, was, now = who.play, roll.verdict, adjusted.verdict
    if was and now and was.success != now.success:
        if roll.aftermath != Aftermath():
            who.tell(facts.TURNS_AROUND)
        roll.aftermath.take_back(play)
        adjusted.conclude(who)
    else:
        adjusted.keep(who)
    # Whatever is open stays the roll's own, so that answering it still counts as settling a roll.
    if now and (kept := open_roll(play.table, who.id)):
        kept.aftermath.amend_prompts(play, now.degrees, opened_by=roll.event)
