"""What holds for the whole table: the call, and the grid of dispositions."""

from rules.core.model import Model
from rules.core.sight import Sight
from rules.twe.conflict.call import callable_characters, current, has_acted
from rules.twe.conflict.truth import NextSide, latest_truth
from rules.twe.disposition import DISPOSITIONS, disposition_toward
from rules.twe.sheet import Character, Disposition, Table


class Turn(Model):
    character: str
    name: str
    acted: bool
    has_the_call: bool


class Attitude(Model):
    toward: str
    name: str
    disposition: Disposition


class Attitudes(Model):
    character: str
    name: str
    attitudes: list[Attitude]


class TweOverview(Model):
    round: int | None
    """Null until the GM first passes the call this scene."""
    call: str | None
    """Whose call it is. Null if nobody's, or if the reader may not know."""
    next_side: NextSide | None
    """The side to which Truth has given the next call, if it has."""
    turns: list[Turn]
    dispositions: list[Attitudes]
    """For each NPC that the reader sees in full."""
    conversation: dict[Disposition, str] = DISPOSITIONS
    """What talk alone can get from each disposition."""


def overview(table: Table, sight: Sight) -> TweOverview:
    call = current(table)
    called = call.character if call else None
    known = [each for each in table.in_play if sight.level(each.id) != "hidden"]
    party = [each for each in known if each.is_player_character]
    return TweOverview(
        round=call.round if call else None,
        call=called if any(each.id == called for each in known) else None,
        next_side=truth.side if (truth := latest_truth(table)) else None,
        turns=[
            Turn(
                character=each.id,
                name=sight.name(each.id),
                acted=has_acted(table, each.id),
                has_the_call=each.id == called,
            )
            for each in callable_characters(table)
            if sight.level(each.id) != "hidden"
        ],
        dispositions=[
            _attitudes(each, party, sight)
            for each in known
            if each.sheet.disposition and not each.sheet.gone and sight.level(each.id) == "full"
        ],
    )


def _attitudes(npc: Character, party: list[Character], sight: Sight) -> Attitudes:
    attitudes = [
        Attitude(
            toward=each.id,
            name=sight.name(each.id),
            disposition=disposition,
        )
        for each in party
        if (disposition := disposition_toward(npc.sheet, each.id))
    ]
    return Attitudes(character=npc.id, name=sight.name(npc.id), attitudes=attitudes)
