"""How a character's parts map onto their row."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.core import parts
from sheets.models import Character, Seat


def fill_character(
    row: Character, fields: Mapping[str, tuple[Any, int]], seats: Iterable[Seat]
) -> None:
    """`fields` has each changed part's value and the event that it names. Saves nothing."""
    if parts.STATE in fields:
        state, row.state_set_by = fields[parts.STATE]
        row.is_removed = state is None
    for field, (value, set_by) in fields.items():
        row.set_by[field] = set_by
        # A removed character's row keeps its last values, so the log can still name them.
        if row.is_removed:
            continue
        if field == parts.STATE:
            row.kind = value["kind"]
            row.state = {key: value[key] for key in ("version", "sheet", "prompts")}
        elif field == "owner":
            row.owner = next((seat for seat in seats if seat.public_id == value), None)
        else:
            setattr(row, field, value)
    row.at_table = not row.is_removed and (row.presence == "in_play" or bool(row.state["prompts"]))
