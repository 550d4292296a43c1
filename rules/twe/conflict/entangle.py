"""An entanglement: taking hold, struggling inside it, and striking into it from outside."""

from rules.core.question import Answer, Asking, Option, Question
from rules.core.sight import Sight
from rules.twe.conflict import facts
from rules.twe.conflict.blows import Win, threaten
from rules.twe.conflict.limits import absence
from rules.twe.effects import Effect, begin, end, entangled_with, forget, involving
from rules.twe.sheet import Character, Figure, Table
from rules.twe.traits import Form

STRAYS_FROM = 4


def hold_between(table: Table, one: str, other: str) -> list[Effect]:
    return [each for each in involving(table, one, "entangle") if each.other_than(one) == other]


def entangle(winner: Figure, win: Win) -> None:
    """The hold comes first, so boons are already off for its threat."""
    play = winner.play
    forget(play, hold_between(play.table, winner.id, win.target))
    begin(play, Effect(kind="entangle", by=winner.id, on=win.target, form=win.form))
    threaten(winner, win)


def struggle(winner: Figure, win: Win) -> None:
    """Inside an entanglement a roll earns no end. An actor who fails is threatened."""
    win = win.but(form=hold_between(winner.play.table, winner.id, win.target)[0].form)
    # A player harms others only by answering a prompt.
    if win.own_action or winner.character.is_player_character:
        winner.tell(facts.HAS_THE_HOLD if win.own_action else facts.MAY_THREATEN)
        winner.ask(Entangled(win=win), waits=False)
    else:
        threaten(winner, win)


def risk_straying(actor: Figure, target: Figure, form: Form) -> None:
    """After an outsider's failed action."""
    table = actor.play.table
    partners = entangled_with(table, target.id)
    if partners and not entangled_with(table, actor.id):
        actor.tell(facts.MAY_STRAY)
        actor.ask(Stray(win=Win(target=partners[0], form=form)), waits=False)


class Entangled(Question):
    key = "entangled"

    win: Win

    def options(self) -> tuple[str, ...]:
        return ("hold", "break_off") if self.win.own_action else ("threaten",)

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        return Asking(
            f"{sight.name(character.id)} gets the better of {sight.name(self.win.target)}.",
            {
                "hold": Option("Hold on", "Keep up the entanglement and threaten them."),
                "break_off": Option("Break off", "End it and maneuver away."),
                "threaten": Option("Threaten", "Their failure costs them your threat."),
            },
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        hold = hold_between(who.play.table, who.id, self.win.target)
        if not hold:
            who.tell(facts.PASSES)
        elif answer.option == "threaten":
            threaten(who, self.win)
        elif answer.option == "hold":
            entangle(who, self.win)
        else:
            end(who.play, hold)


class Stray(Question):
    key = "stray"

    win: Win

    def options(self) -> tuple[str, ...]:
        return ("roll",)

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        hint = f"On {STRAYS_FROM} to 6 (50%) it threatens {sight.name(self.win.target)}."
        return Asking(
            f"{sight.name(character.id)} failed against somebody entangled.",
            {"roll": Option("Roll one die", hint, rolls=True)},
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        if who.roll(1)[0] >= STRAYS_FROM and not absence(who.play.table, self.win.target):
            who.tell(facts.STRAYS)
            threaten(who, self.win)
        else:
            who.tell(facts.MISSES_BOTH)
