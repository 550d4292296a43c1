"""What each condition and Scar hinders or bans, totalled for the roll in hand."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core.command import Command, Subject
from rules.core.extras.tags import modifiers
from rules.core.fields import OnForms
from rules.core.sight import Sight, is_privy
from rules.core.wording import isolated
from rules.impairments import facts
from rules.impairments.sheet import (
    Aspect,
    Character,
    Condition,
    FormPlan,
    HouseRules,
    PhysicalAspect,
    Play,
    Table,
)

Roll = Literal["action", "check", "test"]
Need = Literal["sight", "hearing", "speech", "two_hands", "moving", "against_fear", "against_charm"]
Reach = Literal["physical", "aspects", "all", Need]
"""Physical Aspects, every Aspect, all Actions, or the Actions with one need."""

HINDERS: dict[Condition, Reach] = {
    "staggered": "physical",
    "stunned": "aspects",
    "restrained": "physical",
    "blinded": "sight",
    "deafened": "hearing",
    "silenced": "speech",
    "troubled": "all",
    "distracted": "all",
    "frightened": "against_fear",
    "charmed": "against_charm",
    "confused": "all",
    "freezing": "physical",
    "petrifying": "physical",
}
SICKNESSES = ("poisoned", "diseased")
BANS: dict[Condition, tuple[Need, str]] = {
    "staggered": ("two_hands", "no Actions that need two hands"),
    "restrained": ("moving", "no Move Actions"),
}
_NEEDS = OnForms(
    when={"roll": ("action",)},
    hint="",
    options={"against_fear": "What they fear", "against_charm": "Defying the charm"},
)


@dataclass(frozen=True)
class Hindrance:
    parts: tuple[tuple[str, int], ...]
    bans: tuple[str, ...]

    @property
    def total(self) -> int:
        return sum(points for _, points in self.parts)

    @property
    def working(self) -> str:
        return " + ".join(f"{name} {points}" for name, points in self.parts)


def reach_of(condition: Condition, rules: HouseRules) -> Reach | None:
    return rules.sickness_hinders if condition in SICKNESSES else HINDERS.get(condition)


def hindrance(
    character: Character,
    rules: HouseRules,
    aspect: Aspect,
    roll: Roll,
    needs: tuple[Need, ...] = (),
) -> Hindrance:
    reached: set[Reach] = {"aspects"}
    if aspect in get_args(PhysicalAspect):
        reached.add("physical")
    if roll == "action":
        reached |= {"all", *needs}
    parts = [
        (condition.title(), character.sheet.rank(condition))
        for condition in get_args(Condition)
        if character.sheet.rank(condition) and reach_of(condition, rules) in reached
    ]
    parts += [(isolated(t.name), -t.modifier) for t in modifiers(character) if t.shown == "all"]
    if roll != "action":
        return Hindrance(tuple(parts), ())
    parts += [("Scar", 1) for scar in character.wounds if scar.detail["aspect"] == aspect]
    return Hindrance(tuple(parts), _bans(character, needs))


def _bans(character: Character, needs: tuple[Need, ...]) -> tuple[str, ...]:
    sheet = character.sheet
    if sheet.dead or sheet.unconscious:
        return (f"no Actions while {'dead' if sheet.dead else 'unconscious'}",)
    bans = [
        f"{ban} while {condition.title()}"
        for condition, (need, ban) in BANS.items()
        if sheet.rank(condition) and need in needs
    ]
    if sheet.rank("frightened") and {"moving", "against_fear"} <= set(needs):
        bans.append("no moving closer to the source of fear")
    return tuple(bans)


def needs_that_matter(character: Character, rules: HouseRules) -> list[Need]:
    """Those that would add to this creature's hindrance, or ban its Action."""
    held = character.sheet.conditions
    reached = {reach_of(each, rules) for each in held}
    reached |= {need for condition, (need, _) in BANS.items() if condition in held}
    if "frightened" in held:
        reached.add("moving")
    return [need for need in get_args(Need) if need in reached]


def notes_for(
    table: Table, character: Character, sight: Sight, roll: Roll, *aspects: Aspect
) -> tuple[str, ...]:
    """Lines for a prompt that asks for a roll."""
    if sight.level(character.id) != "full":
        return ()
    totals = {aspect: hindrance(character, table.house_rules, aspect, roll) for aspect in aspects}
    notes = [
        f"{aspect.title()} is hindered by {each.total} ({each.working})."
        for aspect, each in totals.items()
        if each.parts
    ]
    notes += [
        f"{isolated(tag.name)} adds {-tag.modifier} to the hindrance, in secret."
        for tag in modifiers(character)
        if tag.shown != "all" and is_privy(sight, tag.shown, character.id)
    ]
    return tuple(notes)


class Attempt(Command):
    """Total the hindrance on a roll and show it in the log. It changes nothing."""

    label = "Log the hindrance"
    for_players = True
    previews = True

    action: Literal["attempt"] = "attempt"
    character: Subject
    aspect: Aspect
    roll: Roll = "action"
    needs: Annotated[
        tuple[Need, ...], Field(max_length=7, title="The Action involves"), _NEEDS
    ] = ()
    """An Action is against fear if aimed at its source, and against a charm if contrary to it."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.title, form.help = "Hindrance", "Everything that counts against a roll, added up."
        if (aspect := form.given.get("aspect", "")) in get_args(Aspect):
            form.title = f"Hindrance on {aspect.title()}"
        if who := form.character("character"):
            form.offer("needs", needs_that_matter(who, form.table.house_rules))

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        found = hindrance(who.character, play.house_rules, self.aspect, self.roll, self.needs)
        who.tell(facts.ATTEMPTS, total=found.total, aspect=self.aspect, roll=self.roll)
        if found.parts:
            who.tell(facts.PARTS, parts=found.working)
        if found.bans:
            who.tell(facts.BANNED, bans=found.bans)
        for tag in modifiers(who.character):
            if tag.shown != "all":
                with play.secretly(tag.shown):
                    who.tell(facts.HIDDEN_PART, points=-tag.modifier, name=tag.name)
