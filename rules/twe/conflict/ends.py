"""The eight contested ends."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules.core.refusals import AgainstRules
from rules.twe.boons import takeable, weapon
from rules.twe.conflict import facts
from rules.twe.conflict.blows import Win, stagger, threaten
from rules.twe.conflict.disarm import disarm
from rules.twe.conflict.entangle import entangle
from rules.twe.conflict.limits import why_helpless, why_pinned
from rules.twe.effects import Effect, EffectKind, begin, forget, standing
from rules.twe.hit import strike
from rules.twe.sheet import Character, Figure, Hit, Table
from rules.twe.traits import DamageType, Form

EndName = Literal["strive", "block", "chase", "disarm", "entangle", "force", "hide", "weaken"]
FATIGUE = 2


def strive(winner: Figure, win: Win) -> None:
    means, amount, type_ = striving_with(winner.play.table, winner.character, win.form)
    target = winner.play[win.target]
    winner.tell(facts.STRIVES, means=means, amount=amount, degrees=win.degrees, target=target)
    if type_ == "epic" and not target.sheet.is_epic:
        win.hit(winner, amount, type_, win.degrees)
    else:
        win.hit(winner, amount + win.degrees, type_)


def striving_with(table: Table, character: Character, form: Form) -> tuple[str, int, DamageType]:
    amount, type_ = character.sheet.threat.of(form)
    if boon := weapon(table, character, form):
        return boon.name, boon.amount, boon.type or type_
    return "threat", amount, type_


def block(winner: Figure, win: Win) -> None:
    _leave(winner, win, "block")
    stagger(winner.play[win.target])
    threaten(winner, win)


def chase(winner: Figure, win: Win) -> None:
    play = winner.play
    forget(play, standing(play.table, "slipped", "escaped", by=winner.id, on=win.target))
    _leave(winner, win, "chase")
    type_: DamageType = "bashing" if win.form == "physical" else "flush"
    # Fatigue has no attacker, so the chaser's tier does not change it.
    fatigue = Hit(amount=FATIGUE, type=type_, penetrating=True, harms_epic=win.harms_epic)
    strike(play, [play[win.target]], fatigue)


def force(winner: Figure, win: Win) -> None:
    stagger(winner.play[win.target])
    begin(winner.play, Effect(kind="force", by=winner.id, on=win.target, calls_left=2))


def hide(winner: Figure, win: Win) -> None:
    _leave(winner, win, "hide")


def weaken(winner: Figure, win: Win) -> None:
    _leave(winner, win, "weaken")


def _leave(winner: Figure, win: Win, kind: EffectKind) -> None:
    begin(winner.play, Effect(kind=kind, by=winner.id, on=win.target, form=win.form))


@dataclass(frozen=True)
class End:
    resolve: Callable[[Figure, Win], None]
    meaning: str


ENDS: dict[str, End] = {
    "strive": End(strive, "Deal your readied offensive boon plus your degrees."),
    "block": End(block, "Stagger and threaten; +2 on saves until your next action."),
    "chase": End(chase, "2 fatigue; they must act against you next, at -2."),
    "disarm": End(disarm, "Take one boon from them."),
    "entangle": End(entangle, "Threaten and hold: neither maneuvers or uses boons."),
    "force": End(force, "Stagger, and compel a minor action or a maneuver."),
    "hide": End(hide, "They cannot act against you; +3 when you strike."),
    "weaken": End(weaken, "Your allies get +2 against them until they act."),
}


def use_end(winner: Figure, end: str, win: Win, text: str) -> None:
    target = winner.play[win.target]
    winner.tell(facts.USES_END, end=end, target=target)
    ENDS[end].resolve(winner, win)
    if end == "force" and text:
        target.tell(facts.COMPELLED, text=text)


def objection_to_end(table: Table, winner: Character, end: str, win: Win) -> AgainstRules | None:
    target = table.characters[win.target]
    if reason := why_helpless(winner):
        return AgainstRules("{who} can choose no end, being {reason}.", who=winner, reason=reason)
    if end == "chase" and standing(table, "escaped", by=winner.id, on=target.id):
        return AgainstRules("{target} has escaped {who} for this scene.", who=winner, target=target)
    if end == "chase" and (reason := why_pinned(table, winner.id)):
        return AgainstRules("{who} cannot maneuver while {reason}.", who=winner, reason=reason)
    if end == "force" and standing(table, "force", on=target.id):
        return AgainstRules("{who} cannot be forced until the call after their next.", who=target)
    # With no boons on the sheet, the table is not tracking them and narrates what is lost.
    if end == "disarm" and target.sheet.boons and not takeable(target, win.form):
        return AgainstRules("{who} has no {form} boon to take.", who=target, form=win.form)
    return None
