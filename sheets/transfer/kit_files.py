"""A campaign's kit and its tables as a file, which loads into a campaign of any game."""

import codecs

from pydantic_core import to_json

from rules.core.extras.kit import kit_of
from rules.core.extras.tables import tables_of
from rules.core.model import Label
from sheets import play
from sheets.models import Campaign, Seat
from sheets.play.imports import KitContents, LoadKit
from sheets.storage.tables import read_board
from sheets.transfer import files, records, state_checks


class KitFile(KitContents):
    format: str
    version: int
    name: Label = ""


def export_kit(campaign: Campaign) -> bytes:
    """Of the game's own tables, it holds those that have been edited."""
    board = read_board(campaign)
    game, table = board.game, board.table
    tables = [t for id_, t in tables_of(game, table).items() if t != game.roll_tables.get(id_)]
    file = {
        "format": records.KIT_FORMAT,
        "version": records.VERSIONS[records.KIT_FORMAT],
        "name": campaign.name,
        **kit_of(table).dump(),
        "tables": [each.dump() for each in tables],
    }
    return to_json(file, indent=2) + b"\n"


def import_kit(gm: Seat, content: bytes, command_id: str | None = None) -> play.Receipt:
    content = content.removeprefix(codecs.BOM_UTF8)
    files.require_format(content, records.KIT_FORMAT)
    with state_checks.errors_at("file"):
        file = KitFile.model_validate_json(content)
    kit = file.model_dump(include=set(KitContents.model_fields))
    return play.submit(
        gm, LoadKit.parse(to_json({"action": "load_kit", "id": command_id, "kit": kit}))
    )
