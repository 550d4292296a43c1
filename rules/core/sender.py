"""Who sent a command, as far as the rules need to know."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sender:
    is_gm: bool = False
    seat: str | None = None
    plays: frozenset[str] = frozenset()
    """The player characters that a player may act for."""
    knows: frozenset[str] = frozenset()
    """The characters that are not hidden from a player."""

    def may_name(self, character: str) -> bool:
        return self.is_gm or character in self.knows

    def may_play(self, character: str | None) -> bool:
        return self.is_gm or character in self.plays


GM = Sender(is_gm=True)
