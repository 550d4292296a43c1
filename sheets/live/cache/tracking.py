"""Notes which values a template reads, and tells which of those differ the next time.

A template is handed a proxy for each dataclass, so reading `c.sheet.power` depends on
that one field. Anything else is compared whole, and so must be replaced, never changed in place.
"""

from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

reads: ContextVar[set[object]] = ContextVar("reads")
"""Collects a token for each read. `Tracker.update` names changes by the same tokens."""


class Tracker:
    """One value, and those within it that have been read. It is the token for the whole value."""

    __slots__ = ("shape", "value", "within")

    def __init__(self, value: Any) -> None:
        self._start(value)

    def _start(self, value: Any) -> None:
        self.value = value
        self.within: dict[Any, Tracker] | None = None if _shape(value) is None else {}
        # The token for a record's type or a list's length, which say nothing of their contents.
        self.shape = None if self.within is None else object()

    def read(self) -> Any:
        """The value as a template gets it."""
        reads.get().add(self.shape or self)
        if self.within is None:
            return self.value
        if isinstance(self.value, list | tuple):
            return type(self.value)(self.at(place).read() for place in range(len(self.value)))
        return Proxy(self)

    def read_whole(self) -> Any:
        reads.get().add(self)
        return self.value

    def at(self, step: str | int) -> "Tracker":
        assert self.within is not None
        if step not in self.within:
            inner = self.value[step] if isinstance(step, int) else getattr(self.value, step)
            self.within[step] = Tracker(inner)
        return self.within[step]

    def update(self, value: Any, changed: set[object]) -> None:
        """Take a new value, and add to `changed` the tokens of what differs."""
        old, self.value = self.value, value
        if value == old:
            return
        changed.add(self)
        if self.within is not None and _shape(value) == _shape(old):
            is_list = isinstance(value, list | tuple)
            for step, tracker in self.within.items():
                inner = value[step] if is_list else getattr(value, step)
                if inner is not tracker.value:
                    tracker.update(inner, changed)
        else:
            changed.add(self.shape)
            self._start(value)


class Proxy:
    """Stands in for a record. Any use but the reading of a field depends on all of it."""

    __slots__ = ("_tracker",)

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker

    def __getattr__(self, name: str) -> Any:
        kind: type = type(self._tracker.value)
        if name in _fields(kind):
            return self._tracker.at(name).read()
        return getattr(self._tracker.read_whole(), name)

    def __eq__(self, other: object) -> bool:
        return bool(untracked(self) == untracked(other))

    def __hash__(self) -> int:
        return hash(untracked(self))

    def __str__(self) -> str:
        return str(untracked(self))


class TrackedContext(Mapping[str, Any]):
    """A template's variables, each tracked from the first time that it is read."""

    def __init__(self) -> None:
        self._values: Mapping[str, Any] = {}
        self._trackers: dict[str, Tracker] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._trackers:
            self._trackers[name] = Tracker(self._values[name])
        return self._trackers[name].read()

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def update(self, values: Mapping[str, Any]) -> set[object] | None:
        """The tokens of what differs, or None if the names do."""
        old, self._values = self._values, values
        if values.keys() != old.keys():
            self._trackers.clear()
            return None
        changed: set[object] = set()
        for name, tracker in self._trackers.items():
            if values[name] is not tracker.value:
                tracker.update(values[name], changed)
        return changed


def untracked(value: Any) -> Any:
    """The real value behind what `Tracker.read` gave."""
    if isinstance(value, Proxy):
        return value._tracker.read_whole()
    return type(value)(map(untracked, value)) if type(value) in (list, tuple) else value


def _shape(value: Any) -> object:
    """A record's type, the length of a list of records, or None for a value compared whole."""
    kind: type = type(value)
    if kind is list or kind is tuple:
        return len(value) if value and _shape(value[0]) else None
    return kind if _fields(kind) else None


@cache
def _fields(kind: Any) -> frozenset[str]:
    """Those of a record: a dataclass that is not also a collection or a truth value."""
    is_more = any(hasattr(kind, f"__{name}__") for name in ("bool", "getitem", "iter", "len"))
    if is_more or not is_dataclass(kind):
        return frozenset()
    return frozenset(field.name for field in fields(kind))
