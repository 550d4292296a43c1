"""Remembers the last result of each piece of work, to skip it while its inputs stay equal."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
MOST_SLOTS = 1000


class Memo:
    """The inputs are compared each time, so a slot only finds a result and never vouches for it."""

    def __init__(self) -> None:
        self._slots: dict[Hashable, tuple[object, Any]] = {}

    def get(self, slot: Hashable, inputs: object, work: Callable[[], T]) -> T:
        last = self._slots.get(slot)
        result: T = last[1] if last and last[0] == inputs else work()
        if len(self._slots) >= MOST_SLOTS and not last:
            self.clear()
        # Stored again even when equal: comparing an object with itself next time costs nothing.
        self._slots[slot] = inputs, result
        return result

    def clear(self) -> None:
        self._slots.clear()
