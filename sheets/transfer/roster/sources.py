"""A file or pasted text, as each of the grids that it could be."""

from dataclasses import dataclass

from rules.core.refusals import Invalid
from sheets.transfer.roster import encodings, workbooks
from sheets.transfer.roster.grids import DELIMITERS, UNREADABLE, DelimitedText, Grid


class NotText(Invalid):
    """In another encoding, it may be."""


@dataclass(frozen=True)
class Source:
    grids: list[Grid]
    is_encoding_assumed: bool = False


def open_source(content: bytes | str, encoding: str | None = None) -> Source:
    is_unicode = True
    if isinstance(content, str):
        text = content
    elif content.startswith(workbooks.ZIP_MAGIC):
        return Source(workbooks.sheets_in(content))
    elif encoding:
        text = encodings.decode_as(content, encoding)
    else:
        text, is_unicode = encodings.decode(content)
    if "\x00" in text:
        raise NotText.at(
            "file",
            "line {line} holds a NUL character. If it is UTF-16, name its encoding. Otherwise "
            + UNREADABLE,
            line=text.count("\n", 0, text.index("\x00")) + 1,
        )
    text = text.removeprefix("\ufeff")
    return Source([DelimitedText(text, each) for each in DELIMITERS], not is_unicode)
