"""The Way of the Earth, as the table plugs it in."""

from collections.abc import Mapping
from typing import Any

from rules.core.edits import with_changes
from rules.core.ruleset import Gauge, Ruleset, Term
from rules.core.sight import Sight
from rules.core.table import Injury
from rules.twe import facts, recovery
from rules.twe.damage import Damage
from rules.twe.drawing import Drawing, draw
from rules.twe.falls import Affliction, CriticalWound, StayInFight
from rules.twe.four_fs import ClearPersuasion, FourFs, Shift
from rules.twe.glossary import GLOSSARY
from rules.twe.healing import Heal
from rules.twe.hit import run_queue
from rules.twe.injuries import INJURIES
from rules.twe.moving import move_die
from rules.twe.overrides import AddInjury, Override, RemoveInjury
from rules.twe.placing import SetDie, StepDie
from rules.twe.reading import TweSheet, read
from rules.twe.rivening import Riven
from rules.twe.sacrifice import Sacrifice
from rules.twe.sheet import Character, Figure, HouseRules, Kind, Play, Sheet, SheetEdit, Table
from rules.twe.track import TIERS

CONDITIONS = {3: "steady", 2: "worn", 1: "failing"}


class Twe(Ruleset[Sheet, HouseRules]):
    key = "twe"
    title = "The Way of the Earth"
    credit = "The Way of the Earth, twerpg.blogspot.com: the edition with stamina and poise."

    kinds = Kind
    sheet = Sheet
    sheet_edit = SheetEdit
    house_rules = HouseRules

    actions = (
        *(Damage, Heal, StepDie, SetDie, Riven),
        *(AddInjury, RemoveInjury, ClearPersuasion, Override),
    )
    questions = (Sacrifice, StayInFight, CriticalWound, Affliction, FourFs, Shift)
    phrasebook = facts.PHRASES
    glossary = GLOSSARY
    sample = (
        {"name": "Asha", "sheet": {"armor": "light"}},
        {"name": "Bram", "sheet": {"resolve": 5, "willpower": 3, "armor": "full"}},
        {"name": "Cyra", "sheet": {"resolve": 3, "willpower": 5, "resistance": {"chaos": 1}}},
        {"name": "Dune Ogre", "kind": "npc", "visibility": "condition", "sheet": {"resolve": 6}},
    )

    def new_sheet(self, kind: str, numbers: Mapping[str, Any]) -> Sheet:
        return with_changes(Sheet(), numbers).rested()

    def copy_sheet(self, character: Character) -> Sheet:
        numbers = {field: getattr(character.sheet, field) for field in SheetEdit.model_fields}
        return Sheet(**numbers).rested()

    def edit(self, who: Figure, numbers: Mapping[str, Any]) -> None:
        if numbers.keys() & {"resolve", "willpower"}:
            who.require_no_waiting_prompt()
        super().edit(who, numbers)
        for track in TIERS:
            move_die(who, track, who.sheet.die(track).clamped(who.sheet.most(track)))

    def end_scene(self, play: Play) -> None:
        recovery.end_scene(play)

    def rest(self, who: Figure, keep: frozenset[str]) -> None:
        recovery.rest(who, keep)

    def after_answer(self, who: Figure) -> None:
        run_queue(who)

    def status(self, character: Character, house_rules: HouseRules | None = None) -> list[str]:
        states = ("knocked_out", "shattered", "rivening", "dead")
        return [state for state in states if getattr(character.sheet, state)]

    def is_dead(self, character: Character) -> bool:
        return character.sheet.dead

    def condition(self, character: Character, house_rules: HouseRules | None = None) -> str:
        if status := self.status(character):
            return status[-1].replace("_", " ")
        return CONDITIONS[min(character.sheet.die(track).tiers_left for track in TIERS)]

    def gauges(self, character: Character, house_rules: HouseRules | None = None) -> list[Gauge]:
        sheet = character.sheet
        gone = sheet.dead or sheet.rivening
        return [Gauge(t, 0 if gone else sheet.points(t), 3 * sheet.most(t)) for t in TIERS]

    def injury(self, injury: Injury) -> Term:
        return Term(injury.key.replace("_", " ").title(), INJURIES[injury.key].effect)

    def reading(self, table: Table, character: Character, sight: Sight) -> TweSheet:
        return read(character.sheet, sight)

    def drawing(self, table: Table, character: Character, sight: Sight) -> Drawing:
        return draw(character, sight)


GAME = Twe()
