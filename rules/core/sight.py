"""How much a reader knows of each character. The rules only ask; the caller decides."""

from collections.abc import Iterable
from typing import Literal, Protocol, get_args

Visibility = Literal["full", "condition", "hidden"]
Shown = Literal["all", "owner", "gm"]
"""Whom one thing is for, within what its character's visibility allows."""


class Sight(Protocol):
    @property
    def is_gm(self) -> bool: ...

    def level(self, character: str) -> Visibility: ...

    def name(self, character: str) -> str:
        """The character's name, or "someone" if the reader may not know it."""

    def owns(self, character: str) -> bool:
        """Seats share drawings, so a drawing must not ask this."""

    def is_seat(self, seat: str) -> bool: ...


def is_privy(sight: Sight, shown: Shown, character: str | None) -> bool:
    if shown == "all" or sight.is_gm:
        return True
    return shown == "owner" and character is not None and sight.owns(character)


def most_open(levels: Iterable[Shown]) -> Shown:
    return min(levels, key=get_args(Shown).index, default="all")
