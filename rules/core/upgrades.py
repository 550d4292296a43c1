"""Stored state carries its game's version and is brought up to date when read."""

from typing import Any


class Upgrade:
    """One step from a version to the next. Each method takes and returns plain JSON."""

    def part(self, name: str, value: dict[str, Any]) -> dict[str, Any]:
        return value

    def fact(self, fact: dict[str, Any]) -> dict[str, Any]:
        return fact
