"""A live page is a tree of regions, each one element with an id, that can be sent alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self


class Trace(NamedTuple):
    """All that needs remembering of a region that a page shows."""

    shell: int
    """A hash of its own markup, with each inner region standing in as its id."""
    inner: tuple["Trace", ...]


class Region(NamedTuple):
    id: str
    html: str
    inner: Sequence["Region"]
    trace: Trace

    @classmethod
    def around(cls, id_: str, html: str, inner: Sequence["Region"]) -> Self:
        shell = html
        for region in inner:
            shell = shell.replace(region.html, f"<{region.id}>", 1)
        return cls(id_, html, inner, Trace(hash(shell), traces(inner)))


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
            yield from differing(region.inner, trace.inner)
