"""A live page is a tree of regions, each one element with an id, that can be sent alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Region:
    id: str
    html: str
    inner: Sequence["Region"]
    shell: int
    """A hash of its own markup, with each inner region standing in as its id."""

    @classmethod
    def around(cls, id_: str, html: str, inner: Sequence["Region"]) -> Self:
        shell = html
        for region in inner:
            shell = shell.replace(region.html, f"<{region.id}>", 1)
        return cls(id_, html, inner, hash(shell))


def shells(regions: Sequence[Region]) -> dict[str, int]:
    """What a page that has these regions needs remembering by."""
    found = {}
    for region in regions:
        found[region.id] = region.shell
        found.update(shells(region.inner))
    return found


def differing(regions: Sequence[Region], shown: Mapping[str, int]) -> Iterator[Region]:
    """The smallest regions that bring a page which shows `shown` up to date."""
    for region in regions:
        if shown.get(region.id) != region.shell:
            yield region
        else:
            yield from differing(region.inner, shown)
