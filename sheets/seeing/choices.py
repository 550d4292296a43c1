"""What a seat's forms may offer and show."""

from typing import Any

from rules.core.edits import value_at
from rules.core.games import Game
from rules.core.refusals import NotAllowed, NotFound
from rules.core.table import Character
from rules.core.wording import isolated
from sheets.forms.choices import Choices, Options
from sheets.forms.schema import declared_fields
from sheets.seeing.sight import SeatSight
from sheets.storage.board import Board


def choices_for(
    board: Board, sight: SeatSight, action: str | None = None, character: str | None = None
) -> Choices:
    """For the form of an `action`, which may be about one `character`."""
    table = board.table
    in_reach = sight.in_reach(table)
    return Choices(
        is_gm=sight.is_gm,
        stored=_stored(board, sight, action, character or ""),
        may_enter_dice=sight.is_gm or table.house_rules.player_dice == "any",
        characters=[
            (c, sight.name(c)) for c in table.characters if sight.knows(c) or c in in_reach
        ],
        players=list(table.players.items()),
        injuries=_injuries(board, sight, character),
    )


def editable(game: Game, character: Character[Any], sight: SeatSight) -> dict[str, Any]:
    """For a seat that plays the character."""
    gm_fields = ("owner", "visibility", "group", "gm_notes") if sight.is_gm else ()
    return {name: getattr(character.profile, name) for name in ("name", "notes", *gm_fields)} | {
        f"sheet.{path}": value_at(character.sheet, path)
        for path in declared_fields(game.sheet_edit)
    }


def _stored(
    board: Board, sight: SeatSight, action: str | None, character: str
) -> dict[str, Any] | None:
    if action == "set_house_rules":
        return {f"house_rules.{name}": value for name, value in board.table.house_rules}
    if action != "edit_character":
        return None
    if character not in board.table.characters or not sight.knows(character):
        raise NotFound.at("character", "not found at this table")
    if not sight.plays(character):
        raise NotAllowed("That character is not yours to play.")
    return editable(board.game, board.table.characters[character], sight)


def _injuries(board: Board, sight: SeatSight, character: str | None) -> Options:
    """One character's, or without one everybody's that a long break would heal."""
    game = board.game
    if character is None and not game.rest_heals_injuries:
        return []

    def whose(each: Character[Any]) -> str:
        return "" if character else f"{isolated(each.profile.name)}: "

    return [
        (injury.id, whose(each) + game.injury(injury).name)
        for each in board.table.characters.values()
        if character in (None, each.id) and sight.sees_numbers(each.id)
        for injury in each.wounds + each.afflictions
    ]
