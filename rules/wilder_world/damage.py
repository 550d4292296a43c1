"""Losing HP, and what 0 HP means. All damage comes through `hurt`."""

from typing import Annotated, Literal, cast

from pydantic import Field

from rules.core import phrases
from rules.core.command import Command, Named, Subject
from rules.core.damage import TypedDamage
from rules.core.fields import OnForms
from rules.core.question import Answer, Asking, Option
from rules.core.refusals import AgainstRules, Stale
from rules.core.sight import Sight
from rules.wilder_world import facts
from rules.wilder_world.offers import Offer, lapse_offers
from rules.wilder_world.sheet import (
    MINOR,
    Character,
    DamageType,
    Fate,
    Figure,
    FormPlan,
    Play,
    Table,
)

FATES: dict[str, tuple[Option, str]] = {
    "unconscious": (Option("Knocked out", "They will wake."), "is knocked out"),
    "disabled": (Option("Disabled", "Awake, but cannot fight."), "is disabled"),
    "gives_up": (Option("Gives up", "They yield or run."), "gives up"),
    "killed": (Option("Killed", "They are dead."), "is killed"),
}


def hurt(who: Figure, amount: int, type_: DamageType, attacker: str | None) -> None:
    sheet = who.sheet
    if not sheet.can_fight:
        who.tell(facts.NO_EFFECT, reason="dead" if sheet.dead else "out of the fight")
        return
    lost = min(amount, sheet.hp)
    if type_ == "mental" and who.kind != MINOR:
        who.set(mental=sheet.mental + lost)
    else:
        who.set(physical=sheet.physical + lost)
    who.tally_damage(lost, attacker)
    if who.sheet.hp:
        who.tell(facts.STANDS_AT, hp=who.sheet.hp, most=sheet.max_hp)
    else:
        who.set(felled_by_force=sheet.felled_by_force or type_ == "physical")
        fall(who, attacker)


def fall(who: Figure, attacker: str | None) -> None:
    who.tell(phrases.FALLS)
    who.tell(facts.OUT)
    who.set(guard=None)
    if not who.character.is_player_character:
        chooser = None if who.profile.visibility == "hidden" else attacker
        who.ask_of(chooser, ChooseFate(), waits=False)


def rise(who: Figure) -> None:
    """If they have any HP again, they need no fate. The wound for falling is still due."""
    if who.sheet.hp:
        who.set(fate=None)
        _close_fate(who)


def require_alive(who: Figure) -> None:
    if who.sheet.dead:
        raise AgainstRules("{who} is dead.", who=who)


def require_fit(who: Figure) -> None:
    require_alive(who)
    if not who.sheet.hp:
        raise AgainstRules("{who} is out of the fight.", who=who)


class ChooseFate(Offer):
    key = "fate"
    doing = "choosing a fate for the fallen"
    is_evident = True

    def options(self) -> tuple[str, ...]:
        return tuple(FATES)

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        return Asking(
            f"{sight.name(character.id)} is out of the fight. What does that mean?",
            {key: option for key, (option, _) in FATES.items()},
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        who.set(fate=cast(Fate, answer.option))
        who.tell(facts.FATE, fate=FATES[answer.option][1])
        if answer.option == "killed":
            _kill(who)

    def tell_lapsed(self, who: Figure) -> None:
        who.tell(facts.FATE_LAPSES)


def _kill(who: Figure) -> None:
    who.set(dead=True, guard=None)
    _close_fate(who)
    lapse_offers(who)


def _close_fate(who: Figure) -> None:
    who.close(*(each for each in who.prompts if each.question == ChooseFate.key))


class Damage(TypedDamage):
    """Take HP from one or more characters, with no roll."""

    hit, hit_by = facts.HIT, facts.HIT_BY

    type: DamageType
    """Only physical damage leaves wounds."""
    attacker: Named | None = None
    """They choose what 0 HP means for an NPC."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.help, form.first["amount"] = "HP lost with no roll.", 1

    def strike(self, who: Figure) -> None:
        hurt(who, self.amount, self.type, self.attacker)


Hp = Annotated[int, Field(ge=0, le=999)]


class SetHp(Command):
    """Put HP at a number: lower is damage, and higher takes damage back."""

    label = "Set HP"
    moves_track = True
    for_players = True

    action: Literal["set_hp"] = "set_hp"
    character: Subject
    hp: Hp = Field(title="HP")
    type: Annotated[DamageType, OnForms(label="Kind of damage", kinds=("pc", "npc"))] = "physical"
    """The damage to add, or to take back first."""
    seen: Hp | None = Field(None, alias="from")
    """The HP that the sender saw. If they have changed since, the command is `stale`."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        if who := form.character("character"):
            form.kind, form.first["hp"] = who.kind, who.sheet.hp
            form.labels["hp"] = f"HP left, of {who.sheet.max_hp}"

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        old = who.sheet.hp
        require_alive(who)
        if self.seen not in (None, old):
            raise Stale("HP have just moved to {hp}. Click again if you still mean to.", hp=old)
        if self.hp > who.sheet.max_hp:
            raise AgainstRules("{who} has at most {most} HP.", who=who, most=who.sheet.max_hp)
        play.by_hand(for_the_worse=self.hp <= old)
        if self.hp < old:
            who.tell(facts.HIT, amount=old - self.hp, type=self.type)
            hurt(who, old - self.hp, self.type, None)
        elif self.hp > old:
            self._take_back(who)
            who.tell(facts.TAKEN_BACK, old=old, hp=self.hp)
        else:
            who.tell(phrases.NO_CHANGE)

    def _take_back(self, who: Figure) -> None:
        sheet, left = who.sheet, who.sheet.max_hp - self.hp
        if self.type == "physical":
            mental = min(sheet.mental, left)
        else:
            mental = left - min(sheet.physical, left)
        who.set(physical=left - mental, mental=mental)
        if not sheet.hp or not who.sheet.physical:
            who.set(felled_by_force=False)
        rise(who)


class MarkDead(Command):
    """Mark a character dead, or alive again. Nothing else kills a player character."""

    label = "Mark dead or alive"

    action: Literal["mark_dead"] = "mark_dead"
    character: Subject
    dead: bool

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        if self.dead == who.sheet.dead:
            who.tell(phrases.NO_CHANGE)
        elif self.dead:
            who.tell(facts.DIES)
            _kill(who)
        else:
            who.set(dead=False, fate=None)
            who.tell(facts.LIVES)
