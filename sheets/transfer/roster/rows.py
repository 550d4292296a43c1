"""A roster once it is read: a row for each character, and what the GM should know."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.core.edits import nested


@dataclass
class Row:
    number: int
    values: dict[str, Any]
    """By the path of each field of `add_character`."""
    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    is_whole: bool = True
    """Whether every cell could be read. The game may still refuse what they say."""

    @property
    def fields(self) -> dict[str, Any]:
        """As the game's `roster_row` takes them."""
        return nested(self.values)


@dataclass
class Roster:
    rows: list[Row] = field(default_factory=list)
    file_faults: list[str] = field(default_factory=list)
    """Those that leaving a row out cannot mend."""
    file_remarks: list[str] = field(default_factory=list)

    @property
    def faults(self) -> list[str]:
        return [*self.file_faults, *(fault for row in self.rows for fault in row.faults)]

    @property
    def remarks(self) -> list[str]:
        """What the GM should know before adding them, such as which columns are ignored."""
        return [*self.file_remarks, *(remark for row in self.rows for remark in row.remarks)]

    @property
    def characters(self) -> list[dict[str, Any]]:
        return [row.fields for row in self.rows if not row.faults]


def by_path(fields: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The reverse of `Row.fields`."""
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from by_path(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
