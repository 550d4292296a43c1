"""Commands that bring characters in from a file. Each is one event, so one undo takes it back."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from rules.core import parts
from rules.core.characters import Seat, bring_in
from rules.core.command import Command
from rules.core.model import Label, Prose
from rules.core.play import Play
from rules.core.refusals import NotFound
from rules.core.table import PLAYER_CHARACTER
from sheets.limits import ROSTER_ROWS
from sheets.seeing.portable import renamed


def _not_empty(name: str) -> str:
    if not name:
        raise ValueError("cannot be empty")
    return name


StoredName = Annotated[Label, AfterValidator(_not_empty)]
"""A name from a file may have nothing visible in it, which play once allowed."""


class AddRoster(Command):
    """Add several characters, or none if any is refused."""

    label = "Add them all"
    prepares = True

    action: Literal["add_roster"] = "add_roster"
    characters: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=ROSTER_ROWS)]
    """The fields of `add_character` for each."""

    def resolve(self, play: Play[Any, Any]) -> None:
        for fields in self.characters:
            play.game.parse({**fields, "action": "add_character"}).resolve(play)


class ImportCharacter(Command):
    """Add a character as they stood at another table. The caller has checked `state`."""

    label = "Import"
    prepares = True

    action: Literal["import_character"] = "import_character"
    name: StoredName
    notes: Prose
    gm_notes: Prose
    owner: Seat | None
    former_id: str
    state: dict[str, Any]

    def resolve(self, play: Play[Any, Any]) -> None:
        if self.owner not in (None, *play.before.players):
            raise NotFound.at("owner", "no player at this table has that seat")
        character = play.fresh_id()
        fields = {
            parts.STATE: renamed(self.state, {self.former_id: character}),
            "name": self.name,
            "notes": self.notes,
            "gm_notes": self.gm_notes,
            "owner": self.owner,
            "visibility": "full" if self.state["kind"] == PLAYER_CHARACTER else "hidden",
        }
        values = {parts.character_part(character, name): each for name, each in fields.items()}
        bring_in(play, parts.read_character(play.game, character, values))


IMPORT_COMMANDS: dict[str, type[Command]] = {
    each.key(): each for each in (AddRoster, ImportCharacter)
}
