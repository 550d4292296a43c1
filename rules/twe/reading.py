"""A sheet as the API gives it."""

from rules.core.model import Model
from rules.core.sight import Sight
from rules.twe.sheet import Armor, F, Sheet
from rules.twe.track import TierName, TrackName


class DieReading(Model):
    tier: TierName | None
    value: int
    tiers_left: int
    """Counting the current one."""


class PersuasionReading(Model):
    id: str
    f: F
    by: str | None
    """Null if there was nobody, or the reader may not know who."""
    text: str


class TweSheet(Model):
    resolve: int
    willpower: int
    armor: Armor
    resistance: dict[str, int]
    """Only the types that it has any against."""
    elemental_immunity: bool
    heroic: bool
    stamina: DieReading | None
    """Null while rivening."""
    poise: DieReading | None
    rivening: int | None
    forced: F | None
    """The latest F this scene."""
    persuasions: list[PersuasionReading]
    queued_hits: int


def read(sheet: Sheet, sight: Sight) -> TweSheet:
    return TweSheet(
        resolve=sheet.resolve,
        willpower=sheet.willpower,
        armor=sheet.armor,
        resistance={type_: points for type_, points in sheet.resistance if points},
        elemental_immunity=sheet.elemental_immunity,
        heroic=sheet.heroic,
        stamina=_die(sheet, "stamina"),
        poise=_die(sheet, "poise"),
        rivening=sheet.rivening,
        forced=sheet.forced,
        persuasions=[
            PersuasionReading(
                id=each.id,
                f=each.f,
                by=each.by if each.by and sight.level(each.by) != "hidden" else None,
                text=each.text,
            )
            for each in sheet.persuasions
        ],
        queued_hits=len(sheet.queue),
    )


def _die(sheet: Sheet, track: TrackName) -> DieReading | None:
    if sheet.rivening:
        return None
    die = sheet.die(track)
    return DieReading(tier=sheet.tier(track), value=die.value, tiers_left=die.tiers_left)
