"""Who is in the scene: benching, retiring, groups prepared ahead, and copies of a foe."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.core import phrases
from rules.core.characters import PLAYERS_SEE, bring_in
from rules.core.command import Bench, Command, Subject, Targets
from rules.core.extras.items import Counter, Extra, Tag
from rules.core.figure import Figure
from rules.core.model import Name
from rules.core.play import Play
from rules.core.refusals import NotFound
from rules.core.table import Character, Presence

ANNOUNCEMENTS = {"in_play": phrases.ENTERS, "benched": phrases.BENCHED, "retired": phrases.RETIRED}
NUMBERED = re.compile(" ([0-9]{1,4})$")
FEWEST_FOLDED = 3
"""So many copies are shown as one."""
MOST_COPIES = 20
"""That one command adds."""
Copies = Annotated[int, Field(ge=1, le=MOST_COPIES, title="How many")]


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
            move(play[target], self.presence)


class BringOn(Command):
    """Bring every benched character of a group into play, revealed."""

    label = "Bring on"

    action: Literal["bring_on"] = "bring_on"
    group: Name
    visibility: Annotated[Literal["condition", "full"], PLAYERS_SEE] = "condition"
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
            move(who, "in_play")


class DuplicateCharacter(Command):
    """Add unhurt copies of a character, numbered. They have its counters and lists, but no tags."""

    label = "Duplicate"
    prepares = True
    bench = Bench.BESIDE

    action: Literal["duplicate_character"] = "duplicate_character"
    character: Subject
    count: Copies = 1

    def resolve(self, play: Play[Any, Any]) -> None:
        original = play[self.character].character
        for name in numbered_names(play, original.profile.name, self.count):
            profile = original.profile.but(name=name, owner=None)
            sheet = play.game.copy_sheet(original)
            extras = tuple(_fresh(each) for each in original.extras if not isinstance(each, Tag))
            bring_in(play, Character(play.fresh_id(), original.kind, profile, sheet, extras=extras))


def _fresh(extra: Extra) -> Extra:
    return extra.but(value=extra.max) if isinstance(extra, Counter) and extra.refills else extra


def move(who: Figure[Any, Any], presence: Presence) -> None:
    if who.profile.presence == presence:
        who.tell(phrases.NO_CHANGE)
        return
    who.tell(ANNOUNCEMENTS[presence])
    if presence != "in_play":
        who.play.game.leave(who)
    who.set_profile(presence=presence)


def stem_of(name: str) -> str:
    """What the names of copies have in common: "Bandit" for "Bandit 12"."""
    return NUMBERED.sub("", name)[:74]


def number_in(name: str) -> int:
    """A copy without a number counts as the first."""
    return int(found[1]) if (found := NUMBERED.search(name)) else 1


def numbered_names(play: Play[Any, Any], name: str, count: int) -> list[str]:
    """They go on from the highest number in use."""
    stem, names = stem_of(name), (who.profile.name for who in play.everyone)
    highest = max((number_in(each) for each in names if stem_of(each) == stem), default=0)
    return [f"{stem} {highest + place}" for place in range(1, count + 1)]
