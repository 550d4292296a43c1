"""A sheet, and the turn, as the API gives them."""

from rules.core.model import Model
from rules.core.sight import Sight
from rules.custom.sheet import Character, Table
from rules.custom.tracks import standings
from rules.custom.turns import turn_at


class TrackReading(Model):
    value: int
    max: int
    """For a die, the points of all its tiers together."""


class CustomSheet(Model):
    numbers: dict[str, int]
    tracks: dict[str, TrackReading]


class TurnReading(Model):
    takes_turns: bool
    round: int | None
    """Null before the scene's first turn."""
    turn: str | None
    """The character whose turn it is."""
    name: str


def read(table: Table, character: Character) -> CustomSheet:
    design, sheet = table.house_rules.design, character.sheet
    tracks = standings(design, sheet)
    return CustomSheet(
        numbers={each.key: sheet.value_of(each) for each in design.numbers},
        tracks={each.track.key: TrackReading(value=each.value, max=each.most) for each in tracks},
    )


def read_turn(table: Table, sight: Sight) -> TurnReading:
    turn = turn_at(table)
    who = turn.character if turn and not turn.is_over else None
    who = who if who and sight.level(who) != "hidden" else None
    return TurnReading(
        takes_turns=table.house_rules.design.takes_turns,
        round=turn.round if turn else None,
        turn=who,
        name=sight.name(who) if who else "",
    )
