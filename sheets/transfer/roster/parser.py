"""Reads a roster as far as it can be read, noting every fault with its row and column."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from openpyxl.utils import get_column_letter

from rules.core.games import Game
from rules.core.refusals import Invalid, Refusal
from sheets import limits
from sheets.forms.schema import Declared
from sheets.refusals import TooLarge
from sheets.storage.board import Board
from sheets.transfer.roster.cells import Unreadable, value_in
from sheets.transfer.roster.columns import columns_by_heading, heading_of, simplified
from sheets.transfer.roster.grids import Grid, grids_in

HEADINGS_WITHIN = 50
"""Rows from the top. A title or notes may come first."""
EMPTY = re.compile("|```|[-:=]{3,}")
"""Also the fences and rules of a table that was pasted from Markdown."""


@dataclass
class Roster:
    columns: list[Declared] = field(default_factory=list)
    rows: dict[int, dict[str, Any]] = field(default_factory=dict)
    """Each character's values by path, under the number of their row."""
    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What the GM should know before adding them, such as which columns are ignored."""

    @property
    def characters(self) -> list[dict[str, Any]]:
        """The fields of `add_character` for each."""
        return [_nested(values) for values in self.rows.values()]


def read_roster(board: Board, source: bytes | str) -> Roster:
    grids = grids_in(source)
    grid, top = _find_headings(board.game, grids)
    parser = _RowParser(board, grid.rows[top], top + 1)
    if grid.sheet and len(grids) > 1:
        parser.roster.remarks.append(f"Only the sheet “{grid.sheet}” was read.")
    for number, cells in enumerate(grid.rows[top + 1 :], top + 2):
        parser.read_row(number, cells)
    if grid.fault:
        parser.roster.faults.append(f"Row {len(grid.rows)}: {grid.fault}.")
    if not (parser.roster.rows or parser.roster.faults):
        raise Invalid.at("file", "there is nobody under the headings in row {row}", row=top + 1)
    return parser.roster


def _find_headings(game: Game, grids: list[Grid]) -> tuple[Grid, int]:
    """Of the rows with a column for the name, the first that has the most known columns."""
    known = columns_by_heading(game)

    def candidates() -> Iterator[tuple[int, Grid, int]]:
        for grid in grids:
            for place, cells in enumerate(grid.rows[:HEADINGS_WITHIN]):
                paths = {known[each].path for each in map(simplified, cells) if each in known}
                if "name" in paths:
                    yield len(paths), grid, place

    best = max(candidates(), key=lambda found: found[0], default=None)
    if best is None:
        raise Invalid.at(
            "file", "it needs a row of headings with “name” among them, as in the template"
        )
    return best[1:]


class _RowParser:
    def __init__(self, board: Board, headings: list[str], row: int) -> None:
        self.board, self.headings, self.roster = board, headings, Roster()
        self.places: dict[str, int] = {}
        self.names = {each.profile.name for each in board.table.characters.values()}
        known, ignored = columns_by_heading(board.game), []
        for place, heading in enumerate(headings):
            column = known.get(simplified(heading))
            if column is None:
                ignored += [f"“{heading.strip()[:40]}”"] if heading.strip() else []
            elif column.path in self.places:
                self._fault(row, place, f"there is already a column for {heading_of(column)}")
            else:
                self.places[column.path] = place
                self.roster.columns.append(column)
        if ignored:
            self.roster.remarks.append(
                f"Ignored, as the game has no such field: {', '.join(ignored)}."
            )

    def read_row(self, row: int, cells: list[str]) -> None:
        cells = cells + [""] * (len(self.headings) - len(cells))
        is_empty = all(EMPTY.fullmatch(cells[place].strip()) for place in self.places.values())
        if is_empty or cells == self.headings:
            return
        if len(self.roster.rows) + len(self.roster.faults) >= limits.ROSTER_ROWS:
            if self.roster.faults:
                return
            raise TooLarge.at("file", "it has more than {most} characters", most=limits.ROSTER_ROWS)
        faults = len(self.roster.faults)
        self._note_strays(row, cells)
        values = dict(self._values(row, cells))
        if not cells[self.places["name"]].strip():
            self._fault(row, self.places["name"], "every character needs a name")
        if "name" in values:
            self._try_adding(row, values)
        if len(self.roster.faults) == faults:
            self.roster.rows[row] = values

    def _note_strays(self, row: int, cells: list[str]) -> None:
        """Beyond the last heading, a cell means that a comma in a name has shifted the row."""
        for place, cell in enumerate(cells[len(self.headings) :], len(self.headings)):
            if cell.strip():
                self._fault(row, place, f"“{cell.strip()[:40]}” is under no heading")
                return

    def _values(self, row: int, cells: list[str]) -> Iterator[tuple[str, Any]]:
        for column in self.roster.columns:
            place = self.places[column.path]
            try:
                value = value_in(cells[place], column)
                if value is not None and column.input == "seat":
                    value = self._seat_of(row, value)
            except Unreadable as error:
                self._fault(row, place, str(error))
                continue
            if value is not None:
                yield column.path, value

    def _seat_of(self, row: int, player: str) -> str | None:
        players = self.board.table.players
        seats = [seat for seat, name in players.items() if name.casefold() == player.casefold()]
        if len(seats) > 1:
            raise Unreadable(f"two players are called “{player}”. Leave it empty for now")
        if not seats and simplified(player) not in ("gm", ""):
            self.roster.remarks.append(
                f"Row {row}: nobody called “{player[:80]}” has joined, so the GM plays them."
            )
        return seats[0] if seats else None

    def _try_adding(self, row: int, values: dict[str, Any]) -> None:
        game = self.board.game
        try:
            game.preview(
                self.board.table, game.parse({"action": "add_character", **_nested(values)})
            )
        except Refusal as refusal:
            for fault in refusal.faults:
                path = fault.field or ""
                place = self.places.get(path, self.places.get(f"sheet.{path}"))
                cause = str(fault) if place is None else fault.reason
                self._fault(row, place, cause.removesuffix("."))
        if values["name"] in self.names:
            self.roster.remarks.append(f"Row {row}: there is already a “{values['name']}”.")
        self.names.add(values["name"])

    def _fault(self, row: int, place: int | None, cause: str) -> None:
        where = f"Row {row}"
        if place is not None:
            heading = "".join(self.headings[place : place + 1]).strip()[:40]
            where += f", column {get_column_letter(place + 1)}" + (
                f" ({heading})" if heading else ""
            )
        self.roster.faults.append(f"{where}: {cause}.")


def _nested(values: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for path, value in values.items():
        *groups, name = path.split(".")
        reduce(lambda within, group: within.setdefault(group, {}), groups, fields)[name] = value
    return fields
