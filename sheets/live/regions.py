"""A live page is a tree of regions, each one element with an id, that can be sent alone."""

from collections.abc import Iterable, Iterator, Sequence
from struct import Struct
from typing import NamedTuple, Self

GAP = "<live-gap>"
"""Holds the place of what is rendered apart. Users' text is escaped, so it cannot contain this."""
HEAD = Struct("qI")


class Markup(NamedTuple):
    shell: str
    """HTML with a gap for each region."""
    regions: tuple["Region", ...]

    @property
    def html(self) -> str:
        return filled(self.shell, [region.markup.html for region in self.regions])


class Region(NamedTuple):
    id: str
    markup: Markup
    trace: bytes
    """All that an idle socket needs to remember of it, packed: a hash of its shell and of its inner
    regions' ids, the length of their traces, and those traces."""

    @classmethod
    def around(cls, id_: str, markup: Markup) -> Self:
        shell = hash((markup.shell, *[region.id for region in markup.regions]))
        inner = traces(markup.regions)
        return cls(id_, markup, HEAD.pack(shell, len(inner)) + inner)


def filled(shell: str, fillings: Iterable[str]) -> str:
    first, *rest = shell.split(GAP)
    return first + "".join([filling + text for filling, text in zip(fillings, rest, strict=True)])


def traces(regions: Sequence[Region]) -> bytes:
    return b"".join([region.trace for region in regions])


def differing(regions: Sequence[Region], shown: bytes) -> Iterator[Region]:
    """The smallest regions that bring a page up to date. With nothing `shown`, all of them."""
    if not shown:
        yield from regions
        return
    end = 0
    for region in regions:
        if shown.startswith(region.trace, end):
            end += len(region.trace)
            continue
        shell, length = HEAD.unpack_from(shown, end)
        start, end = end, end + HEAD.size + length
        if HEAD.unpack_from(region.trace)[0] == shell:
            yield from differing(region.markup.regions, shown[start + HEAD.size : end])
        else:
            yield region
