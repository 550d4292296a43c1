"""A sheet as the templates lay it out."""

from dataclasses import dataclass
from itertools import zip_longest

from rules.core.ruleset import Term
from rules.core.sight import Sight
from rules.straalara.glossary import GLOSSARY
from rules.straalara.reading import StraalaraSheet, read
from rules.straalara.sheet import Character, DamageType, Table
from rules.straalara.track import DICE_PENALTY, MOVEMENT, Level, Track
from rules.straalara.willpower import LABELS


@dataclass(frozen=True)
class Box:
    number: int
    level: Level
    penalty: int | None
    movement: str
    mark: DamageType | None
    is_current: bool


@dataclass(frozen=True)
class Point:
    """One column of Willpower: a dot over a box."""

    number: int
    label: str
    permanent: bool
    temporary: bool
    sets_to: int
    """Clicking the last filled box empties it. Any other fills up to itself."""


@dataclass(frozen=True)
class Drawing:
    numbers: StraalaraSheet
    boxes: list[Box]
    points: list[Point]
    can_act: bool
    can_spend: bool
    can_overcome: bool
    is_penalised: bool
    can_hold_off: bool
    torpor: bool
    dead: bool
    applies: list[Term]


def draw(table: Table, character: Character, sight: Sight) -> Drawing:
    sheet, track = character.sheet, Track(character.sheet, table.house_rules)
    left = sheet.temporary_willpower
    return Drawing(
        numbers=read(table, character, sight),
        boxes=[
            Box(n, level, DICE_PENALTY[level], MOVEMENT.get(level, ""), mark, n == len(track.marks))
            for n, (level, mark) in enumerate(zip_longest(track.boxes, track.marks), 1)
        ],
        points=[
            Point(n, label, n <= sheet.willpower, n <= left, n - 1 if n == left else n)
            for n, label in enumerate(LABELS, 1)
        ],
        can_act=not track.why_helpless,
        can_spend=bool(left) and not sheet.dead,
        can_overcome=not (track.why_helpless or sheet.overcoming_injury),
        is_penalised=track.is_penalised,
        can_hold_off=any(each.id not in sheet.held_off for each in character.afflictions),
        torpor=sheet.torpor,
        dead=sheet.dead,
        applies=[] if sheet.dead else _applies(track),
    )


def _applies(track: Track) -> list[Term]:
    sheet = track.sheet
    states = {
        "torpor": sheet.torpor,
        "incapacitated": track.incapacitated,
        "overcoming_injury": sheet.overcoming_injury and not track.incapacitated,
    }
    terms = [GLOSSARY[state] for state, holds in states.items() if holds]
    if track.movement and not track.why_helpless:
        terms.append(Term("Movement", "; ".join(track.movement).capitalize() + "."))
    if sheet.success == "bought":
        terms.append(Term("A success is bought", "It is added to this turn's next roll."))
    if not sheet.temporary_willpower:
        vice = sheet.vice or "Vice"
        terms.append(Term("Ruled by Vice", f"{vice} comes first until Willpower returns."))
    return terms
