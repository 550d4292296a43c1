"""How much a reader knows of each character. The rules only ask; the caller decides."""

from typing import Literal, Protocol

Visibility = Literal["full", "condition", "hidden"]


class Sight(Protocol):
    @property
    def is_gm(self) -> bool: ...

    def level(self, character: str) -> Visibility: ...

    def name(self, character: str) -> str:
        """The character's name, or "someone" if the reader may not know it."""
