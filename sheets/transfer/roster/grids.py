"""One way of reading a file as rows of cells, and the ways for delimited text."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from typing import Protocol

from sheets import limits
from sheets.refusals import TooLarge

DELIMITERS = ",;\t|"
UNREADABLE = "it is not CSV or xlsx. Save it as one of those, or paste its rows"

Rows = Iterator[tuple[int, list[str]]]
"""Those that are not empty, each with its number."""


def require_few_lines(count: int) -> None:
    if count > limits.ROSTER_LINES:
        raise TooLarge.at(
            "file", "it has more than {most:,} lines that are not empty", most=limits.ROSTER_LINES
        )


class BrokenRow(Exception):
    """Nothing from this row on can be trusted."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(cause)
        self.row = row


class Grid(Protocol):
    @property
    def sheet(self) -> str:
        """Its name, in a workbook."""

    def top(self, count: int) -> Rows:
        """The first rows, cheaply: enough to tell whether this is the roster."""

    def rows(self, below: int) -> Rows: ...


@dataclass(frozen=True)
class DelimitedText:
    text: str
    delimiter: str
    sheet: str = ""

    def top(self, count: int) -> Rows:
        try:
            for number, cells in self.rows(below=0):
                if number > count:
                    return
                yield number, cells
        except BrokenRow:
            return

    def rows(self, below: int) -> Rows:
        text = _as_strict_csv(self.text.rstrip("\x1a"), self.delimiter)
        lines = StringIO(text, newline=None)
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                if number > below and any(cells):
                    yield number, cells[: limits.ROSTER_COLUMNS]
        except csv.Error as error:
            cause = "a quotation mark is opened and never closed, or a cell is too long"
            raise BrokenRow(number + 1, cause) from error


def _as_strict_csv(text: str, delimiter: str) -> str:
    """Mends the two kinds of typed cell that `csv` would misread.

    One such as `"Mad" Meg` only starts with a quotation, and would lose its marks. Spaces after a
    cell are padding unless they are inside its quotation marks, and `csv` does not tell which.
    """
    ends = re.escape(delimiter) + r"\r\n"
    quoted = rf'(?P<quoted>"(?:[^"]++|"")*+") *+(?![^{ends}])'
    typed = rf'(?P<typed>"[^"\r\n]*+"[^{ends}]*+)'
    padded = rf'(?P<padded>[^"{ends}][^{ends}]*+(?<=\s))'

    def mended(cell: re.Match[str]) -> str:
        if cell["typed"]:
            return '"' + cell["typed"].rstrip().replace('"', '""') + '"'
        return cell["quoted"] or cell["padded"].rstrip()

    return re.sub(rf"(?<![^{ends}]) *+(?:{quoted}|{typed}|{padded})", mended, text)
