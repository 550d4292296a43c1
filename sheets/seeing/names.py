"""The names that a seat's typed line may use."""

from rules.core.bench import stem_of
from sheets.forms.typed_line import Groups, Names
from sheets.seeing.sight import SeatSight
from sheets.storage.board import Board

PARTY, FOES = "all", "foes"


def names_for(board: Board, sight: SeatSight) -> tuple[Names, Groups]:
    """A group leaves out those to whom nothing more can happen. "bandits" is every Bandit."""
    game, table = board.game, board.table
    known = [each for each in table.in_play if sight.knows(each.id)]
    standing = [each for each in known if not game.is_gone(each)]
    groups = {
        PARTY: [each.id for each in standing if each.is_player_character],
        FOES: [each.id for each in standing if game.is_foe(each)],
    }
    for each in standing:
        groups.setdefault(f"{stem_of(each.profile.name)}s", []).append(each.id)
    return [(each.id, sight.name(each.id)) for each in known], groups
