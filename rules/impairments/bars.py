"""Health and vigor. All damage comes through `hurt`."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core import phrases
from rules.core.command import Command, Named, Subject, Targets
from rules.core.model import Amount
from rules.core.refusals import Invalid, Stale
from rules.impairments import facts
from rules.impairments.consciousness import lapse_check, require_alive, steady
from rules.impairments.sheet import Bar, Figure, FormPlan, Play, Sheet
from rules.impairments.trauma import suffer_trauma

Points = Annotated[int, Field(ge=0, le=999)]


def hurt(who: Figure, amount: int, attacker: str | None = None) -> None:
    """Damage empties Health, then carries into vigor."""
    sheet = who.sheet
    health = min(amount, sheet.health)
    vigor = min(amount - health, sheet.vigor)
    who.tally_damage(health + vigor, attacker)
    _move(who, sheet.health - health, sheet.vigor - vigor)


def drain(who: Figure, amount: int) -> None:
    who.tally_damage(amount, None)
    move_bar(who, "vigor", who.sheet.vigor - amount)


def move_bar(who: Figure, bar: Bar, value: int) -> None:
    if bar == "health":
        _move(who, value, who.sheet.vigor)
    else:
        _move(who, who.sheet.health, value)


def _move(who: Figure, health: int, vigor: int) -> None:
    before = who.sheet
    who.set(health=health, vigor=vigor)
    who.set(capped=tuple(bar for bar in before.capped if who.sheet.left(bar) == before.left(bar)))
    who.tell(facts.LEFT, health=health, vigor=vigor)
    if before.health and not health:
        who.tell(phrases.FALLS)
        who.tell(facts.DEATHS_DOOR)
        suffer_trauma(who)
    elif health and not before.health:
        who.tell(facts.OFF_THE_DOOR)
        lapse_check(who)
        steady(who)


def fit_bars(who: Figure, before: Sheet) -> None:
    """After an edit: an unhurt bar follows its maximum, and a hurt one never gains by it."""
    capped = []
    for bar in get_args(Bar):
        most = who.sheet.most(bar)
        who.set(**{bar: most if before.is_unhurt(bar) else min(before.left(bar), most)})
        if not before.is_unhurt(bar) and before.left(bar) >= most:
            capped.append(bar)
    who.set(capped=tuple(capped))


class Damage(Command):
    """Hurt one or more creatures: Health first, then vigor."""

    label = "Send the hit"
    for_players = True

    action: Literal["damage"] = "damage"
    targets: Targets
    amount: Amount
    attacker: Named | None = None

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.help = "Damage takes Health first, then vigor."
        form.first["amount"] = 1

    def resolve(self, play: Play) -> None:
        for target in self.targets:
            who = play[target]
            if self.attacker:
                who.tell(facts.HIT_BY, amount=self.amount, by=play[self.attacker])
            else:
                who.tell(facts.HIT, amount=self.amount)
            if who.sheet.dead:
                who.tell(facts.IS_DEAD)
            else:
                hurt(who, self.amount, self.attacker)


class Heal(Command):
    """Give back Health or vigor. It wakes nobody."""

    label = "Heal"
    for_players = True

    action: Literal["heal"] = "heal"
    targets: Targets
    amount: Amount
    bar: Bar = Field("health", title="Restores")

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.offer_those("targets", lambda each: each.sheet.is_hurt)
        form.first["amount"] = 1
        if (who := form.character("targets")) and who.sheet.health == who.sheet.max_health:
            form.first["bar"] = "vigor"

    def resolve(self, play: Play) -> None:
        play.by_hand()
        for target in self.targets:
            who, sheet = play[target], play[target].sheet
            room = 0 if sheet.dead else sheet.most(self.bar) - sheet.left(self.bar)
            gained = min(self.amount, room)
            who.tell(facts.HEALS, amount=gained, bar=self.bar)
            if sheet.dead:
                who.tell(facts.IS_DEAD)
            else:
                move_bar(who, self.bar, sheet.left(self.bar) + gained)


class SetBar(Command):
    """Put Health or vigor at a number."""

    label = "Set"
    moves_track = True
    for_players = True

    action: Literal["set_bar"] = "set_bar"
    character: Subject
    bar: Bar
    value: Points
    seen: Points | None = Field(None, alias="from")
    """The number that the sender saw. If it has changed since, the command is `stale`."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        if (bar := form.given.get("bar", "")) in get_args(Bar):
            form.title, form.help = f"Set {bar}", ""
            form.labels["value"] = f"{bar.title()} left"

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        require_alive(who)
        old, most = who.sheet.left(self.bar), who.sheet.most(self.bar)
        if self.value > most:
            raise Invalid.at("value", "this bar goes up to {most}", most=most)
        if self.seen not in (None, old):
            raise Stale("That bar has just moved to {old}. Click again if need be.", old=old)
        play.by_hand(for_the_worse=self.value <= old)
        if self.value == old:
            who.tell(phrases.NO_CHANGE)
            return
        who.tell(facts.MOVED, bar=self.bar, old=old)
        if self.value < old:
            who.tally_damage(old - self.value, None)
        move_bar(who, self.bar, self.value)
