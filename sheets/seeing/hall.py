"""The fallen and the retired, as far as one seat knows of them."""

from dataclasses import dataclass

from sheets.models import Character, Event, Seat
from sheets.seeing.characters import SeenCharacter, see_character
from sheets.seeing.log import Entry, entries
from sheets.seeing.sight import SeatSight
from sheets.storage.tables import read_board


@dataclass(frozen=True)
class Departed:
    character: SeenCharacter
    is_dead: bool
    parting: Entry | None
    """The event in which they died or retired, if the seat saw it."""


def departed(seat: Seat) -> list[Departed]:
    """The latest to go first."""
    board = read_board(seat.campaign, Character.objects.off_table())
    game, table, sight = board.game, board.table, SeatSight.at(board, seat)
    events = board.campaign.events.select_related("seat")
    deaths = {
        character: event
        for event in events.filter(killed=True).order_by("number")
        for character in event.changed
        if not event.is_undone
    }
    retired = board.campaign.characters.filter(presence="retired").values_list(
        "public_id", "set_by"
    )
    numbers = {character: set_by["presence"] for character, set_by in retired}
    farewells = {event.number: event for event in events.filter(number__in=numbers.values())}

    found = []
    for each in table.characters.values():
        is_dead = game.is_dead(each)
        if not is_dead and each.profile.presence != "retired":
            continue
        if seen := see_character(game, table, each, sight, drawn=False):
            event = deaths.get(each.id) if is_dead else farewells.get(numbers.get(each.id, 0))
            found.append(Departed(seen, is_dead, _witnessed(sight, each.id, event)))
    return sorted(found, key=lambda each: -(each.parting.number if each.parting else 0))


def _witnessed(sight: SeatSight, character: str, event: Event | None) -> Entry | None:
    if event is None or not sight.looking_back(event.cast).knows(character):
        return None
    return next(iter(entries(sight, [event])), None)
