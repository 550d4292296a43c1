"""Remembers the last result of each piece of work, to skip it while its inputs stay equal."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
MOST_SLOTS = 1000


class Memo:
    """The inputs are compared each time, so a slot only finds a result and never vouches for it."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def keep(self, slot: Hashable, inputs: object, work: Callable[[], T]) -> T:
        kept = self._kept.get(slot)
        result: T = kept[1] if kept and kept[0] == inputs else work()
        if len(self._kept) >= MOST_SLOTS and not kept:
            self.clear()
        # Stored again even when equal: comparing an object with itself next time costs nothing.
        self._kept[slot] = inputs, result
        return result

    def clear(self) -> None:
        self._kept.clear()
