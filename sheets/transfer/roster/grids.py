"""From a file or pasted text to grids of cells: one for each way in which it could be read."""

import csv
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

import charset_normalizer
import openpyxl

from rules.core.refusals import Invalid
from sheets import limits
from sheets.refusals import TooLarge
from sheets.transfer.files import require_size

DELIMITERS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
MOST_LINES = 20_000
"""Empty ones too, of which a spreadsheet may save many."""
ZIP_MAGIC, OLD_EXCEL_MAGIC = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNREADABLE = "file: it is not CSV or xlsx. Save it as one of those, or paste its rows"
UNCALCULATED = "\x00formula"
"""Stands for a formula whose result was not saved."""


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]
    sheet: str = ""
    """Its name, in a workbook."""
    fault: str = ""
    """Why its last row cannot be trusted."""


def grids_in(source: bytes | str) -> list[Grid]:
    if isinstance(source, bytes):
        if source.startswith(ZIP_MAGIC):
            return _workbook(source)
        source = _decoded(source)
    if "\x00" in source:
        raise Invalid(UNREADABLE)
    return [_delimited(source, delimiter) for delimiter in DELIMITERS]


def _decoded(content: bytes) -> str:
    found = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    if not found or content.startswith(OLD_EXCEL_MAGIC):
        raise Invalid(UNREADABLE)
    # A roster can be too short to judge by, and what reads as UTF-8 is hardly ever anything else.
    is_utf_8 = b"\x00" not in content and any(each.encoding == "utf_8" for each in found)
    return str(found["utf_8"] if is_utf_8 else found.best())


def _delimited(text: str, delimiter: str) -> Grid:
    # A quote that is never closed swallows the rest of the text, and this last line with it.
    lines = StringIO(text.rstrip("\x1a") + "\n\nend", newline=None)
    rows: list[list[str]] = []
    try:
        rows += _within_limits(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return Grid([*rows, []], fault="a cell is too long, or its quotation mark is not closed")
    if rows[-1] != ["end"]:
        return Grid([*rows[:-1], []], fault="a quotation mark is opened and never closed")
    return Grid(rows[:-1])


def _workbook(content: bytes) -> list[Grid]:
    try:
        with ZipFile(BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        require_size(size, limits.WORKBOOK_UNPACKED_BYTES, "unpacked, it")
        with warnings.catch_warnings(action="ignore"):
            results, formulas = (
                openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=data_only)
                for data_only in (True, False)
            )
            return [
                Grid(list(_within_limits(_cells(sheet, formulas[sheet.title]))), sheet.title)
                for sheet in results.worksheets
                if sheet.sheet_state == "visible"
            ]
    except TooLarge:
        raise
    # openpyxl passes on whatever its zip and XML parsers raise, and has no error of its own.
    except Exception as error:
        raise Invalid(UNREADABLE) from error


def _cells(results: Any, formulas: Any) -> Iterator[list[str]]:
    # Some programs record a wrong size for the sheet, which would cut it short.
    results.reset_dimensions()
    formulas.reset_dimensions()
    for cells, sources in zip(results.iter_rows(), formulas.iter_rows(), strict=True):
        pairs = islice(zip(cells, sources, strict=True), limits.ROSTER_COLUMNS)
        yield [_text(cell, source) for cell, source in pairs]


def _text(cell: Any, source: Any) -> str:
    if cell.value is not None:
        return str(cell.value)
    return UNCALCULATED if source.data_type == "f" and cell.data_type != "str" else ""


def _within_limits(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    for number, row in enumerate(rows, 1):
        if number > MOST_LINES:
            raise TooLarge.at("file", "it has more than {most:,} lines", most=MOST_LINES)
        yield row[: limits.ROSTER_COLUMNS]
