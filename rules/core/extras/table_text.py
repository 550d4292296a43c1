"""Reads a table's rows as people type or paste them: from a book, a spreadsheet or Markdown."""

import csv
import re
from dataclasses import dataclass, replace

from rules.core.extras.roll_table import MOST_ROWS, TableRow
from rules.core.notation import is_notation, read_expression
from rules.core.refusals import Invalid

LONGEST_ROW = 500
DASH = "[-\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{FIGURE DASH}\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}]"
NUMBER = f"(?:\\+|{DASH})?[0-9]{{1,5}}"
NUMBERED = re.compile(
    rf"(?P<low>{NUMBER})"
    rf"(?: ?(?:{DASH}|\.\.|,|to) ?(?P<high>{NUMBER})|(?P<above>\+| or (?:more|higher))"
    rf"|(?P<below> or (?:less|lower)))?"
    rf"(?:[.:)]? (?:{DASH} |[:=] )?|[:)]|\.(?![0-9])|$)",
    re.IGNORECASE,
)
BULLET = re.compile(f"(?:{DASH}|[*•]) ")
RULE = re.compile(r"[-=:| ]+")
"""The line under a heading in Markdown."""
TAG = re.compile(r" ?\[([^][]+)\]$")
REFERENCE = re.compile(r"(?i)(see|cf)\b|.*\b(p|pp|pg|page)\.? ?[0-9]")
"""In brackets, it points into a book and is no tag."""
CSV_ROW = re.compile(rf""""?{NUMBER}(?:{DASH}{NUMBER}|\+)?"?([,;]|(?<=")\t) ?[^0-9 ]""")
D66 = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    numbered: re.Match[str] | None


def read_rows(text: str, expression: str | None) -> tuple[str, tuple[TableRow, ...]]:
    """The dice and the rows. Dice that are not given follow from the heading or the numbers."""
    lines = [_line(number, raw) for number, raw in enumerate(_cells_apart(text), 1)]
    lines = [each for each in lines if each.text and not RULE.fullmatch(each.text)]
    if lines[1:] and (heading := _heading(*lines[:2])) is not None:
        expression, lines = expression or heading, lines[1:]
    lines = _one_column(_unwrapped(lines))
    if not 0 < len(lines) <= MOST_ROWS:
        raise Invalid.at(
            "rows",
            "give 1 to {most} rows, one to a line, not {count}",
            most=MOST_ROWS,
            count=len(lines),
        )
    if not any(each.numbered for each in lines):
        first = read_expression(expression).totals[0] if expression else 1
        rows = [_row(each, n, n, each.text) for n, each in enumerate(lines, first)]
        return expression or f"d{len(rows)}", tuple(rows)
    if odd := next(
        (each for each in lines if bool(each.numbered) != bool(lines[0].numbered)), None
    ):
        raise Invalid.at(
            "rows",
            "line {odd}, “{text}”, {how} a number, unlike line {first}. Number every row or none. "
            "A dash and a space before a line keep its number as text",
            odd=odd.number,
            text=odd.text[:30],
            how="starts with" if odd.numbered else "does not start with",
            first=lines[0].number,
        )
    return _numbered([(each, each.numbered) for each in lines if each.numbered], expression)


def _cells_apart(text: str) -> list[str]:
    """Its lines, with tabs between the cells if it is CSV."""
    lines = text.replace("**", "").splitlines()
    if lines and "\t" in lines[0] and is_notation(lines[0].rpartition("\t")[2][:200]):
        # The dice head the last column, so that one has the numbers.
        lines = ["\t".join(line.rsplit("\t", 1)[::-1]) for line in lines]
    found = [CSV_ROW.match(line.lstrip("\ufeff")) for line in lines if line.strip()]
    if not (found[1:] and found[-1] and all(found[1:])) or "\x00" in text:
        return lines
    return ["\t".join(next(csv.reader([line], delimiter=found[-1][1]), ())) for line in lines]


def _unwrapped(lines: list[_Line]) -> list[_Line]:
    """In a numbered table, a line without a number may go on from the one before, as in a PDF.

    Between two rows, one whose number was forgotten leaves a gap, which is refused.
    """
    numbered = [each.number for each in lines if each.numbered]
    if len(numbered) < 2 or not lines[0].numbered:
        return lines
    rows: list[_Line] = []
    for each in lines:
        if not each.numbered and (each.number < numbered[-1] or each.text[0].islower()):
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {each.text}")
        else:
            rows.append(each)
    return rows


def _one_column(lines: list[_Line]) -> list[_Line]:
    """A book sets a long table in two columns, so each line has two rows."""
    found = [each.numbered for each in lines if each.numbered]
    if not 2 <= len(found) == len(lines) <= MOST_ROWS or any(each["high"] for each in found):
        return lines
    halves = [
        re.fullmatch(rf"(.+?) (?:\| )?({_total(number['low']) + len(lines)}[.:)]? .+)", line.text)
        for line, number in zip(lines, found, strict=True)
    ]
    if not all(
        half and half.end(1) > number.end() for half, number in zip(halves, found, strict=True)
    ):
        return lines
    pairs = list(zip(lines, filter(None, halves), strict=True))
    return [_line(line.number, half[side]) for side in (1, 2) for line, half in pairs]


def _line(number: int, raw: str) -> _Line:
    cells = [" ".join(cell.split()) for cell in re.split(r"[|\t]", raw.strip("\ufeff"))]
    first, *rest = [cell for cell in cells if cell] or [""]
    if bullet := BULLET.match(first):
        return _Line(number, " | ".join([first[bullet.end() :], *rest]), None)
    joint = " " if NUMBERED.fullmatch(first) else " | "
    text = joint.join([first, " | ".join(rest)]) if rest else first
    return _Line(number, text, NUMBERED.match(text))


def _heading(first: _Line, second: _Line) -> str | None:
    """The dice that the first line names, which may be none. None if it is a row."""
    if first.numbered or not second.numbered:
        return None
    word = first.text.split()[0].rstrip(":")
    if is_notation(word):
        return word
    return "" if " | " in first.text or word.lower() == "roll" else None


def _numbered(
    lines: list[tuple[_Line, re.Match[str]]], expression: str | None
) -> tuple[str, tuple[TableRow, ...]]:
    ends = [(_total(found["low"]), _total(found["high"] or found["low"])) for _, found in lines]
    if [low for low, _ in ends] == D66:
        raise Invalid.at(
            "rows", "leave out the numbers of a d66 table. It then rolls a d36, with the same odds"
        )
    expression = expression or _dice_for(min(map(min, ends)), max(map(max, ends)), lines)
    totals = read_expression(expression).totals
    return expression, tuple(
        _row(
            line,
            min(low, totals[0]) if found["below"] else low,
            max(high, totals[-1]) if found["above"] else high,
            line.text[found.end() :],
        )
        for (line, found), (low, high) in zip(lines, ends, strict=True)
    )


def _total(written: str) -> int:
    """On percentile dice, 00 is 100."""
    return 100 if written == "00" else int(re.sub(DASH, "-", written))


def _dice_for(lowest: int, highest: int, lines: list[tuple[_Line, re.Match[str]]]) -> str:
    is_open = any(found["above"] or found["below"] for _, found in lines)
    if not is_open and lowest == 1 and highest <= 1000:
        return f"d{highest}"
    if not is_open and 1 < lowest <= 4 and highest / lowest in (4, 6, 8, 10, 12, 20):
        return f"{lowest}d{highest // lowest}"
    raise Invalid.at(
        "expression",
        "say which dice to roll, as rows from {lowest} to {highest} do not tell",
        lowest=lowest,
        highest=highest,
    )


def _row(line: _Line, low: int, high: int, text: str) -> TableRow:
    if len(text) > LONGEST_ROW or re.search(r"[\x00-\x1f\x7f-\x9f]", text):
        raise Invalid.at(
            "rows",
            "line {number} must be plain text of at most {most} characters",
            number=line.number,
            most=LONGEST_ROW,
        )
    tag = TAG.search(text)
    if tag is None or is_notation(tag[1]) or REFERENCE.match(tag[1]):
        return TableRow(low=low, high=high, text=text)
    return TableRow(low=low, high=high, text=text[: tag.start()], tag=tag[1])
