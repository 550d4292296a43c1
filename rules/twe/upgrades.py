"""Bringing stored state up to date. A new field whose default suits old state needs no step."""

from typing import Any

from rules.core.parts import HOUSE_RULES
from rules.core.upgrades import Upgrade


class KeepTruthIdle(Upgrade):
    """Version 1 had no `truth` rule, and its campaigns go on playing as they did."""

    def part(self, name: str, value: dict[str, Any]) -> dict[str, Any]:
        if name != HOUSE_RULES:
            return value
        return {**value, "value": {"truth": "ask", **value["value"]}}


UPGRADES = (KeepTruthIdle(),)
