"""Damage on the track, and what follows when the die runs out."""

from rules.core import phrases
from rules.core.question import Answer, Asking, Option
from rules.core.sight import Sight
from rules.twe import facts
from rules.twe.effects import drop_out, stop_continuous_actions
from rules.twe.four_fs import FourFs
from rules.twe.injuries import RollsForInjury, kill, roll_by_choice, roll_for_life
from rules.twe.moving import move_die, tell_die, wait_for
from rules.twe.rivening import begin_rivening
from rules.twe.sheet import Character, Figure, Hit, Table
from rules.twe.track import Die, track_for


def is_heroic(who: Figure) -> bool:
    return who.character.is_player_character or (who.kind == "npc" and who.sheet.heroic)


def lower(who: Figure, hit: Hit, *, from_epic: bool = False) -> None:
    who.tally_damage(min(hit.amount, who.sheet.points(track_for(hit.type))), hit.attacker)
    lose_points(who, hit, from_epic=from_epic)


def lose_points(who: Figure, hit: Hit, *, from_epic: bool) -> None:
    """As `lower`, for a caller that tallies the damage itself."""
    track, before = track_for(hit.type), who.sheet
    points = before.points(track)
    move_die(who, track, Die.with_points(max(1, points - hit.amount), before.most(track)))
    lost = min(hit.amount, points)
    who.tell(facts.LOST, track=track, points=lost, steps=points - who.sheet.points(track))
    if lost == points:
        who.tell(phrases.FALLS)
        _fall(who, hit, from_epic=from_epic)
        return
    tell_die(who, facts.DROPS, track)
    if who.sheet.members != before.members:
        who.tell(facts.THINS, members=who.sheet.members)


def _fall(who: Figure, hit: Hit, *, from_epic: bool) -> None:
    if hit.type == "flush" or (hit.type == "chaos" and who.sheet.is_mob):
        who.tell(facts.AWAITS_F)
        wait_for(who, FourFs(by=hit.attacker, by_npc=hit.attacker_is_npc), hit.attacker)
    elif hit.type == "chaos":
        who.tell(facts.MUST_ROLL, harm="an affliction")
        wait_for(who, Affliction(), who.id)
    elif who.sheet.is_mob:
        who.close(*who.prompts)
        who.set(members=0, queue=())
        who.tell(facts.DEFEATED)
        drop_out(who)
    elif who.sheet.is_epic:
        wait_for(who, EpicFall(), None)
    elif from_epic:
        kill(who)
    elif hit.type == "lethal" or who.wounds:
        _fall_to_lethal(who)
    else:
        _fall_to_bashing(who)


def _fall_to_lethal(who: Figure) -> None:
    if is_heroic(who):
        who.tell(facts.MUST_ROLL, harm="a critical wound")
        wait_for(who, CriticalWound(), who.id)
    else:
        kill(who)


def _fall_to_bashing(who: Figure) -> None:
    if who.sheet.knocked_out:
        who.tell(facts.STAYS_DOWN)
    elif is_heroic(who):
        who.tell(facts.MAY_STAY)
        wait_for(who, StayInFight(), who.id)
    else:
        _knock_out(who)


def _knock_out(who: Figure) -> None:
    who.set(knocked_out=True)
    who.tell(facts.KNOCKED_OUT)
    drop_out(who)


class CriticalWound(RollsForInjury):
    key = "critical_wound"
    doing = "rolling for a critical wound"

    def options(self) -> tuple[str, ...]:
        return ("roll",)

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        roll = Option("Roll for the wound", f"Rivening follows. {self.risk(table)}", rolls=True)
        return Asking(
            f"{sight.name(character.id)} falls to a lethal blow.",
            {"roll": roll},
            (self.odds(table),),
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        if roll_for_life(who, self.harm):
            begin_rivening(who)


class Affliction(RollsForInjury):
    key = "affliction"
    doing = "rolling for an affliction"
    harm = "afflictions"

    def options(self) -> tuple[str, ...]:
        return ("roll",)

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        roll = Option(
            "Roll for the affliction", f"Shattering follows. {self.risk(table)}", rolls=True
        )
        return Asking(
            f"Chaos breaks {sight.name(character.id)}.", {"roll": roll}, (self.odds(table),)
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        if roll_for_life(who, self.harm):
            who.set(shattered=True)
            who.tell(facts.SHATTERED)
            stop_continuous_actions(who)


class StayInFight(RollsForInjury):
    key = "stay_in_fight"
    doing = "choosing whether to stay in the fight"
    by_choice = True

    def options(self) -> tuple[str, ...]:
        return ("stay", "knocked_out")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        return Asking(
            f"{sight.name(character.id)} is about to be knocked out.",
            {
                "stay": Option("Stay in the fight", "Roll a critical wound.", rolls=True),
                "knocked_out": Option("Be knocked out", "Out until the scene ends."),
            },
            (self.odds(table),),
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        if answer.option == "stay":
            who.tell(facts.STAYS)
            roll_by_choice(who, self.harm)
        else:
            _knock_out(who)


class EpicFall(RollsForInjury):
    key = "epic_fall"
    doing = "ruling on the fall"
    is_evident = True

    def options(self) -> tuple[str, ...]:
        return ("critical_wound", "destroyed")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        return Asking(
            f"{sight.name(character.id)} has no hard points left.",
            {
                "critical_wound": Option(
                    "Roll a critical wound", self.risk(table, "destroys"), rolls=True
                ),
                "destroyed": Option("Destroyed"),
            },
            (self.odds(table),),
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        if answer.option == "destroyed":
            kill(who)
        else:
            roll_for_life(who, self.harm)
