"""Encounters: foes and notes that are prepared under one name.

Whoever has that name as their `group` is in it, so every group is an encounter. One is stored only
once it has notes, or members who are in another group too.
"""

from typing import Annotated, Any

from pydantic import Field

from rules.core.model import Key, Model, Name, Prose
from rules.core.play import Play
from rules.core.table import Character, Table

ENCOUNTER, PLAYED = "encounter", "played"
MOST_ENCOUNTERS = 200
MOST_GUESTS = 100

AnyTable = Table[Any, Any] | Play[Any, Any]


class Encounter(Model):
    name: Name
    notes: Prose = ""
    guests: Annotated[tuple[Key, ...], Field(max_length=MOST_GUESTS)] = ()
    """Those who are in it whatever their group, such as a recurring villain."""

    def has(self, character: Character[Any]) -> bool:
        return character.id in self.guests or self.is_called(character.profile.group)

    def is_called(self, name: str) -> bool:
        return group_key(name) == group_key(self.name)


class Played(Model):
    """A part of its own, so that writing in an encounter's notes blocks no undo of its start."""

    scene: int


def group_key(group: str) -> str:
    """Equal for the spellings of one group."""
    return group.casefold()


def encounters_in(table: AnyTable) -> dict[str, Encounter]:
    """Those that are stored, by their keys in `shared`."""
    return {key: each for key, each in table.shared.items() if isinstance(each, Encounter)}


def encounter_called(table: AnyTable, name: str) -> tuple[str | None, Encounter]:
    """Its key, if it is stored, and the encounter."""
    stored = (pair for pair in encounters_in(table).items() if pair[1].is_called(name))
    return next(stored, (None, Encounter.model_construct(name=name)))


def played_key(key: str) -> str:
    return PLAYED + key.removeprefix(ENCOUNTER)


def scene_played(table: AnyTable, key: str | None) -> int | None:
    """The scene in which a stored encounter was last brought on."""
    played = table.shared.get(played_key(key or ""))
    return played.scene if isinstance(played, Played) else None


def is_expected_again(table: AnyTable, character: Character[Any]) -> bool:
    """Whether they are a guest in an encounter that has yet to be played."""
    return any(
        character.id in each.guests and scene_played(table, key) is None
        for key, each in encounters_in(table).items()
    )
