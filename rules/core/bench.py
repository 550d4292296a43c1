"""Who is in the scene: benching, retiring, bringing encounters on, and copies of a foe."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from rules.core import phrases
from rules.core.characters import PLAYERS_SEE, bring_in
from rules.core.command import Bench, Command, Subject, Targets
from rules.core.encounters import Played, encounter_called, played_key
from rules.core.encounters import group_key as group_key
from rules.core.extras.items import Counter, Extra, Tag
from rules.core.figure import Figure
from rules.core.model import Name
from rules.core.play import Play
from rules.core.refusals import NotFound
from rules.core.sight import Visibility
from rules.core.table import Character, Presence, Table

if TYPE_CHECKING:
    from rules.core.ruleset import Ruleset

ANNOUNCEMENTS = {"in_play": phrases.ENTERS, "benched": phrases.BENCHED, "retired": phrases.RETIRED}
NUMBERED = re.compile(" ([0-9]{1,4})$")
FEWEST_FOLDED = 3
"""So many copies are shown as one."""
MOST_COPIES = 20
"""That one command adds."""
Copies = Annotated[int, Field(ge=1, le=MOST_COPIES, title="How many")]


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
    """Bring the benched characters of an encounter, or of a group, into this scene, revealed."""

    label = "Bring on"
    action: Literal["bring_on"] = "bring_on"
    group: Name
    visibility: Annotated[Literal["condition", "full"], PLAYERS_SEE] = "condition"
    """What players see of those who were hidden."""

    def benched_group(self) -> str:
        return self.group

    def also_needs(self, table: Table[Any, Any]) -> Iterable[str]:
        return encounter_called(table, self.group)[1].guests

    def resolve(self, play: Play[Any, Any]) -> None:
        if not bring_on(play, self.group, self.visibility):
            raise NotFound.at("group", "nobody on the bench is in “{group}”", group=self.group)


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
            add_copy(play, original, name=name)


def unhurt(game: "Ruleset[Any, Any]", original: Character[Any]) -> Character[Any]:
    """As a copy of them starts: nobody's, and with their counters and lists but no tags."""
    extras = tuple(_fresh(each) for each in original.extras if not isinstance(each, Tag))
    profile, sheet = original.profile.but(owner=None), game.copy_sheet(original)
    return Character(original.id, original.kind, profile, sheet, extras=extras)


def _fresh(extra: Extra) -> Extra:
    return extra.but(value=extra.max) if isinstance(extra, Counter) and extra.refills else extra


def add_copy(play: Play[Any, Any], original: Character[Any], **profile: Any) -> Figure[Any, Any]:
    copy = unhurt(play.game, original)
    return bring_in(play, replace(copy, id=play.fresh_id(), profile=copy.profile.but(**profile)))


def bring_on(play: Play[Any, Any], name: str, visibility: Visibility) -> bool:
    """Whether there was anything of that name to bring on."""
    key, encounter = encounter_called(play, name)
    if key:
        play.shared[played_key(key)] = Played(scene=play.scene)
        with play.secretly("gm"):
            play.tell(phrases.ENCOUNTER_BEGINS, name=encounter.name)
    benched = (who for who in play.everyone if who.profile.presence == "benched")
    members = [who for who in benched if encounter.has(who.character)]
    for who in members:
        if who.profile.visibility == "hidden":
            who.set_profile(visibility=visibility, name=_name_on_arrival(who))
        move(who, "in_play")
    return bool(key or members)


def _name_on_arrival(who: Figure[Any, Any]) -> str:
    """Each encounter counts its copies from 1, so reinforcements may need new numbers."""
    name = who.profile.name
    is_taken = any(other.profile.name == name for other in who.play.in_play)
    return numbered_names(who.play, name, 1)[0] if is_taken and NUMBERED.search(name) else name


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
    return _numbered(play.everyone, name, count)


def names_for_new(play: Play[Any, Any], name: str, count: int, group: str | None) -> list[str]:
    """One who has no namesake needs no number. With a `group`, only those in it count."""
    among = [
        w for w in play.everyone if not group or group_key(w.profile.group) == group_key(group)
    ]
    has_namesake = any(name in (who.profile.name, stem_of(who.profile.name)) for who in among)
    return _numbered(among, name, count) if count > 1 or has_namesake else [name]


def _numbered(among: Iterable[Figure[Any, Any]], name: str, count: int) -> list[str]:
    stem, names = stem_of(name), (who.profile.name for who in among)
    highest = max((number_in(each) for each in names if stem_of(each) == stem), default=0)
    return [f"{stem} {highest + place}" for place in range(1, count + 1)]
