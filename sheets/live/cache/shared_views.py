"""Works out once what is the same for every seat that sees the table alike."""

from collections.abc import Callable, Hashable, Set
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.core.sight import Visibility
from sheets.live.cache.memo import Memo
from sheets.seeing.sight import SeatSight

T = TypeVar("T")


@dataclass(frozen=True)
class _RecordingSight(SeatSight):
    asked: set[str] = field(default_factory=set)

    def level(self, character: str) -> Visibility:
        self.asked.add(character)
        return super().level(character)


@dataclass(frozen=True)
class _View(Generic[T]):
    seen: T
    asked: Set[str]
    """The characters that it may name: a game asks how much is seen before it names anybody."""


def forget_views_naming(characters: Set[str], memo: Memo) -> None:
    memo.forget(lambda kept: isinstance(kept, _View) and not characters.isdisjoint(kept.asked))


class SharedViews:
    """One seat's way into the memo. Seats share one if they see all those in play alike."""

    def __init__(self, sight: SeatSight, memo: Memo) -> None:
        self.sight, self.memo = sight, memo
        self.has_own_results = False
        self.key = sight.is_gm or frozenset(filter(sight.owns, sight.cast.veiled))

    def see(self, slot: Hashable, inputs: object, look: Callable[[SeatSight], T]) -> T:
        """What names anybody off the table is this seat's alone, for they may be its own."""

        def view() -> _View[T]:
            sight = _RecordingSight(self.sight.seat, self.sight.cast)
            return _View(look(sight), sight.asked)

        common = self.memo.get((slot, self.key), inputs, view)
        if self.sight.is_gm or common.asked <= self.sight.cast.in_play:
            return common.seen
        self.has_own_results = True
        return self.memo.get((slot, "seat", self.sight.seat.pk), inputs, view).seen
