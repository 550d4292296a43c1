"""A sheet as the API gives it."""

from rules.core.model import Model
from rules.core.sight import Sight
from rules.twe.attributes import ZEROED_BY, effective
from rules.twe.sheet import Armor, Character, Disposition, F, Sheet, Side
from rules.twe.track import TierName, TrackName
from rules.twe.traits import (
    Attributes,
    Boon,
    BoonState,
    Carried,
    DamageType,
    Form,
    Nature,
    Quality,
    Threat,
    Use,
    Whisper,
)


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


class BoonReading(Model):
    id: str
    name: str
    use: Use
    form: Form
    amount: int
    type: DamageType | None
    quality: Quality
    carried: Carried
    penetrating: bool
    elemental: bool
    state: BoonState
    description: str


class TweSheet(Model):
    resolve: int
    willpower: int
    armor: Armor
    resistance: dict[str, int]
    """Only the types that it has any against."""
    elemental_immunity: bool
    heroic: bool
    giant: bool
    side: Side
    attributes: Attributes
    effective_attributes: Attributes
    """After afflictions."""
    threat: Threat
    nature: Nature
    boons: list[BoonReading]
    whispers: list[Whisper]
    power: int | None
    """Null for a player character."""
    disposition: Disposition | None
    """Toward any player character who is not in `dispositions`."""
    dispositions: dict[str, Disposition]
    members: int | None
    """Those of a mob who still stand."""
    attack_power: int | None
    """A mob's power number when it acts and its numbers help."""
    tiers: int | None
    """An epic character's body tiers."""
    stamina: DieReading | None
    """Null while rivening."""
    poise: DieReading | None
    rivening: int | None
    forced: F | None
    """The latest F this scene."""
    persuasions: list[PersuasionReading]
    queued_hits: int


def read(character: Character, sight: Sight) -> TweSheet:
    sheet = character.sheet
    return TweSheet(
        resolve=sheet.resolve,
        willpower=sheet.willpower,
        armor=sheet.armor,
        resistance={type_: points for type_, points in sheet.resistance if points},
        elemental_immunity=sheet.elemental_immunity,
        heroic=sheet.heroic,
        giant=sheet.giant,
        side=sheet.side,
        attributes=sheet.attributes,
        effective_attributes=Attributes(**{str(a): effective(character, a) for a in ZEROED_BY}),
        threat=sheet.threat,
        nature=sheet.nature,
        boons=[_boon(boon) for boon in sheet.boons],
        whispers=list(sheet.whispers),
        power=sheet.power,
        disposition=sheet.disposition,
        dispositions={
            toward: disposition
            for toward, disposition in sheet.dispositions.items()
            if sight.level(toward) != "hidden"
        },
        members=sheet.members,
        attack_power=sheet.attack_power,
        tiers=sheet.tiers,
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


def _boon(boon: Boon) -> BoonReading:
    return BoonReading(**{field: getattr(boon, field) for field in BoonReading.model_fields})


def _die(sheet: Sheet, track: TrackName) -> DieReading | None:
    if sheet.rivening:
        return None
    die = sheet.die(track)
    return DieReading(tier=sheet.tier(track), value=die.value, tiers_left=die.tiers_left)
