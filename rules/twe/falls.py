"""Damage on the track, and what follows when the die runs out."""

from rules.core import phrases
from rules.core.question import Answer, Asking, Option, Question
from rules.core.sight import Sight
from rules.twe import facts
from rules.twe.four_fs import FourFs
from rules.twe.injuries import kill, roll_by_choice, roll_for_life
from rules.twe.moving import move_die, tell_die, wait_for
from rules.twe.rivening import begin_rivening
from rules.twe.sheet import Character, Figure, Hit, Table
from rules.twe.track import Die, TrackName


def is_heroic(who: Figure) -> bool:
    return who.character.is_player_character or who.sheet.heroic


def lower(who: Figure, hit: Hit, *, from_epic: bool = False) -> None:
    track: TrackName = "stamina" if hit.type in ("bashing", "lethal") else "poise"
    points = who.sheet.points(track)
    move_die(who, track, Die.with_points(max(1, points - hit.amount), who.sheet.most(track)))
    who.tally_damage(min(hit.amount, points), hit.attacker)
    if hit.amount < points:
        tell_die(who, facts.DROPS, track)
        return
    who.tell(phrases.FALLS)
    if from_epic:
        kill(who)
    elif hit.type == "flush":
        who.tell(facts.AWAITS_F)
        wait_for(who, FourFs(by=hit.attacker, by_npc=hit.attacker_is_npc), hit.attacker)
    elif hit.type == "chaos":
        who.tell(facts.MUST_ROLL, harm="an affliction")
        wait_for(who, Affliction(), who.id)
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


class CriticalWound(Question):
    key = "critical_wound"

    def options(self) -> tuple[str, ...]:
        return ("roll",)

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        roll = Option("Roll for the wound", "Rivening follows. A 12 kills.", rolls=True)
        return Asking(f"{sight.name(character.id)} falls to a lethal blow.", {"roll": roll})

    def answer(self, who: Figure, answer: Answer) -> None:
        if roll_for_life(who, "wounds"):
            begin_rivening(who)


class Affliction(Question):
    key = "affliction"

    def options(self) -> tuple[str, ...]:
        return ("roll",)

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        roll = Option("Roll for the affliction", "Shattering follows. A 12 kills.", rolls=True)
        return Asking(f"Chaos breaks {sight.name(character.id)}.", {"roll": roll})

    def answer(self, who: Figure, answer: Answer) -> None:
        if roll_for_life(who, "afflictions"):
            who.set(shattered=True)
            who.tell(facts.SHATTERED)


class StayInFight(Question):
    key = "stay_in_fight"

    def options(self) -> tuple[str, ...]:
        return ("stay", "knocked_out")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        return Asking(
            f"{sight.name(character.id)} is about to be knocked out.",
            {
                "stay": Option("Stay in the fight", "Roll a critical wound.", rolls=True),
                "knocked_out": Option("Be knocked out", "Out until the scene ends."),
            },
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        if answer.option == "stay":
            who.tell(facts.STAYS)
            roll_by_choice(who, "wounds")
        else:
            _knock_out(who)
