"""A live page is a tree of regions, each one element with an id, that can be sent alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

GAP = "<live-gap>"
"""Holds the place of what is drawn apart. Users' text is escaped, so it cannot contain this."""


class Trace(NamedTuple):
    """All that needs remembering of a region that a page shows."""

    shell: int
    """A hash of its own markup and the ids of its inner regions."""
    inner: tuple["Trace", ...]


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
    trace: Trace

    @classmethod
    def around(cls, id_: str, markup: Markup) -> Self:
        shell = hash((markup.shell, *[region.id for region in markup.regions]))
        return cls(id_, markup, Trace(shell, traces(markup.regions)))


def filled(shell: str, fillings: Iterable[str]) -> str:
    first, *rest = shell.split(GAP)
    return first + "".join([filling + text for filling, text in zip(fillings, rest, strict=True)])


def traces(regions: Sequence[Region]) -> tuple[Trace, ...]:
    return tuple([region.trace for region in regions])


def differing(regions: Sequence[Region], shown: Sequence[Trace]) -> Iterator[Region]:
    """The smallest regions that bring a page up to date. With nothing `shown`, all of them."""
    if len(shown) != len(regions):
        yield from regions
        return
    for region, trace in zip(regions, shown, strict=True):
        if region.trace.shell != trace.shell:
            yield region
        elif region.trace != trace:
            yield from differing(region.markup.regions, trace.inner)
