"""A character's life as one seat saw it: their health over time, and their injuries."""

from dataclasses import dataclass
from typing import Any

from rules.core import parts
from rules.core.ruleset import Gauge
from sheets.models import Campaign, Change, Character, Event
from sheets.models.injury import HARMS
from sheets.seeing.chronicle import fallers
from sheets.seeing.log import Entry, entries
from sheets.seeing.pagination import Cursor, ResultPage, paginate
from sheets.seeing.sight import SeatSight
from sheets.storage import history

LONGEST_CHAIN = 5


@dataclass(frozen=True)
class Moment:
    number: int
    scene: int
    text: str
    gauges: list[Gauge]
    fell: bool


@dataclass(frozen=True)
class Scar:
    name: str
    meaning: str
    cause: list[Entry]
    """The blow and the choices that followed it, as far as the seat saw them."""
    is_healed: bool
    cure: Entry | None


def saw_in_full(sight: SeatSight, character: str, event: Event) -> bool:
    return sight.looking_back(event.cast).level(character) == "full"


def moments(sight: SeatSight, character: str, cursor: Cursor, most: int) -> ResultPage[Moment]:
    """Each time that their health moved or they fell. What was undone never happened."""
    campaign, part = sight.cast.campaign, parts.character_part(character)
    if sight.level(character) != "full":
        return ResultPage([], None, None)
    house_rules = _house_rules(campaign)

    def gauges(state: Any, number: int) -> list[Gauge]:
        rules = next(value for since, value in house_rules if since <= number)
        values = {part: state, parts.character_part(character, "name"): sight.name(character)}
        return campaign.game.gauges(parts.read_character(campaign.game, character, values), rules)

    def read(changes: list[Change]) -> list[Moment]:
        found = []
        for change in changes:
            event, number = change.event, change.number
            if part in event.undone_parts or not saw_in_full(sight, character, event):
                continue
            now, fell = gauges(change.after, number), character in fallers(sight, event)
            if fell or change.before is None or now != gauges(change.before, number):
                lines = (line for entry in entries(sight, [event]) for line in entry.lines)
                text = " ".join(str(line) for line in lines if line.who in (character, None))
                found.append(Moment(number, event.scene, text, now, fell))
        return found

    changes = campaign.changes.filter(part=part, after__isnull=False).select_related("event__seat")
    return paginate(changes.exclude(event__action="undo"), read, cursor, most)


def _house_rules(campaign: Campaign) -> list[tuple[int, Any]]:
    """Each version with the event from which it held, newest first."""
    changes = campaign.changes.filter(part=parts.HOUSE_RULES).order_by("-number")
    versions = [*changes.values_list("number", "after"), (0, history.first_house_rules(campaign))]
    return [
        (
            since,
            parts.read_table(campaign.game, {parts.SCENE: 1, parts.HOUSE_RULES: value}).house_rules,
        )
        for since, value in versions
    ]


def scars(sight: SeatSight, character: Character) -> list[Scar]:
    """Oldest first. One that came and went out of the seat's sight is left out."""
    who = character.public_id
    if sight.level(who) != "full":
        return []
    rows = [
        row
        for model in HARMS.values()
        for row in model.objects.filter(character=character, is_undone=False).select_related(
            "given_by__seat", "healed_by__seat"
        )
        if row.healed_by is None or saw_in_full(sight, who, row.given_by)
    ]
    rows.sort(key=lambda row: row.given_by.number)
    causes = _with_causes(sight.cast.campaign, [row.given_by for row in rows])
    found = []
    for row in rows:
        chain = [row.given_by]
        while chain[0].answers in causes:
            chain.insert(0, causes[chain[0].answers])
        term = sight.cast.campaign.game.injury(row.injury)
        cures = _seen(sight, who, [row.healed_by] if row.healed_by else [])
        cause = _seen(sight, who, chain) if saw_in_full(sight, who, row.given_by) else []
        found.append(
            Scar(term.name, term.meaning, cause, bool(row.healed_by), next(iter(cures), None))
        )
    return found


def _seen(sight: SeatSight, character: str, events: list[Event]) -> list[Entry]:
    return entries(sight, [each for each in events if saw_in_full(sight, character, each)])


def _with_causes(campaign: Campaign, events: list[Event]) -> dict[int | None, Event]:
    """The events that opened the prompts which these answered, and so on back."""
    causes: dict[int | None, Event] = {}
    for _ in range(LONGEST_CHAIN):
        opened_by = {event.answers for event in events if event.answers}
        events = list(campaign.events.filter(number__in=opened_by).select_related("seat"))
        causes |= {event.number: event for event in events}
    return causes
