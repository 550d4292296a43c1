"""The list of games. Each is a package whose `ruleset` module has a `GAME`."""

from functools import cache
from importlib import import_module
from typing import Any

from rules.core.refusals import Invalid
from rules.core.ruleset import Ruleset

Game = Ruleset[Any, Any]

KEYS = ("twe", "impairments", "wilder_world", "straalara", "custom")
MOST_IN_USE = 256
"""How many games a cache has room for. Each table that has designed its own counts as one."""


@cache
def game(key: str) -> Game:
    if key not in KEYS:
        raise KeyError(key)
    ruleset: Game = import_module(f"rules.{key}.ruleset").GAME
    return ruleset


def chosen_game(system: str) -> Game:
    """For a key that came from outside."""
    if system not in KEYS:
        raise Invalid.at("system", "must be one of {keys}", keys=", ".join(KEYS))
    return game(system)


def all_games() -> list[Game]:
    return [game(key) for key in KEYS]
