"""Who is in the scene: benching, retiring, groups prepared ahead, and copies of a foe."""

import re
from typing import Any, Literal

from pydantic import Field

from rules.core import phrases
from rules.core.characters import bring_in
from rules.core.command import Bench, Command, Subject, Targets
from rules.core.figure import Figure
from rules.core.model import Name
from rules.core.play import Play
from rules.core.refusals import NotFound
from rules.core.table import Character, Presence

ANNOUNCEMENTS = {"in_play": phrases.ENTERS, "benched": phrases.BENCHED, "retired": phrases.RETIRED}


def group_key(group: str) -> str:
    """Equal for the spellings of one group."""
    return group.casefold()


class SetPresence(Command):
    """Bench characters, retire them, or bring them back into play. Their history stays."""

    label = "Move"
    prepares = True
    drops_choices = True

    action: Literal["set_presence"] = "set_presence"
    targets: Targets
    presence: Presence

    def resolve(self, play: Play[Any, Any]) -> None:
        for target in self.targets:
            _move(play[target], self.presence)


class BringOn(Command):
    """Bring every benched character of a group into play, revealed."""

    label = "Bring on"

    action: Literal["bring_on"] = "bring_on"
    group: Name
    visibility: Literal["condition", "full"] = Field("condition", title="Players see")
    """What players see of those who were hidden."""

    def benched_group(self) -> str:
        return self.group

    def resolve(self, play: Play[Any, Any]) -> None:
        members = [
            who
            for who in play.everyone
            if who.profile.presence == "benched"
            and group_key(who.profile.group) == group_key(self.group)
        ]
        if not members:
            raise NotFound.at("group", "nobody on the bench is in “{group}”", group=self.group)
        for who in members:
            if who.profile.visibility == "hidden":
                who.set_profile(visibility=self.visibility)
            _move(who, "in_play")


class DuplicateCharacter(Command):
    """Add an unhurt copy of a character, numbered."""

    label = "Duplicate"
    prepares = True
    bench = Bench.BESIDE

    action: Literal["duplicate_character"] = "duplicate_character"
    character: Subject

    def resolve(self, play: Play[Any, Any]) -> None:
        original = play[self.character].character
        name = _next_name(original.profile.name, [who.profile.name for who in play.everyone])
        profile = original.profile.but(name=name, owner=None)
        sheet = play.game.copy_sheet(original)
        bring_in(play, Character(play.fresh_id(), original.kind, profile, sheet))


def _move(who: Figure[Any, Any], presence: Presence) -> None:
    if who.profile.presence == presence:
        who.tell(phrases.NO_CHANGE)
        return
    who.tell(ANNOUNCEMENTS[presence])
    if presence != "in_play":
        who.play.game.leave(who)
    who.set_profile(presence=presence)


def _next_name(name: str, taken: list[str]) -> str:
    stem = re.sub(r" [0-9]{1,4}$", "", name)[:74]
    numbered = (re.fullmatch(rf"{re.escape(stem)} ([0-9]{{1,4}})", each) for each in taken)
    return f"{stem} {max((int(match[1]) for match in numbered if match), default=1) + 1}"
