"""Exact chances, found by putting all 36 rolls through a rule."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import TypeVar

Roll = Callable[[], tuple[int, ...]]
Result = TypeVar("Result", bound=Hashable)


@dataclass(frozen=True)
class Chance:
    ways: int
    out_of: int

    def __str__(self) -> str:
        return f"{self.ways / self.out_of:.0%} ({self.ways}/{self.out_of})"


def chances(rule: Callable[[Roll], Result]) -> dict[Result, Chance]:
    """A roll that the rule throws again is left out, as its share goes evenly to the others."""
    results: Counter[Result] = Counter()
    for dice in product(range(1, 7), repeat=2):
        with suppress(StopIteration):
            results[rule(iter([dice]).__next__)] += 1
    return {result: Chance(ways, results.total()) for result, ways in results.items()}
