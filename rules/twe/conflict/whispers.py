"""The Whispers on a sheet. They are cast with `roll`."""

from typing import Literal

from rules.core.command import Command, Subject
from rules.core.model import Key, Name
from rules.core.refusals import AgainstRules, NotFound
from rules.twe.conflict import facts
from rules.twe.effects import Effect, begin, end, forget, standing
from rules.twe.sheet import Character, Figure, Play
from rules.twe.traits import Greater, Whisper

MOST_WHISPERS = 30


def find_whisper(character: Character, key: str) -> Whisper:
    for whisper in character.sheet.whispers:
        if whisper.id == key:
            return whisper
    raise NotFound.at("whisper", "{who} has none with that id", who=character)


def keep_up(who: Figure, whisper: Whisper) -> None:
    """Casting one again refreshes it, and leaves their other Whispers standing."""
    forget(who.play, _castings(who, whisper))
    cast = Effect(kind="whisper", by=who.id, on=who.id, name=whisper.name, whisper=whisper.id)
    begin(who.play, cast)


def _castings(who: Figure, whisper: Whisper) -> list[Effect]:
    return [
        each
        for each in standing(who.play.table, "whisper", by=who.id)
        if (each.whisper == whisper.id if each.whisper else each.name == whisper.name)
    ]


class AddWhisper(Command):
    """Write a Whisper on the sheet, so that it can be rolled."""

    label = "Add the Whisper"
    prepares = True
    for_players = True

    action: Literal["add_whisper"] = "add_whisper"
    character: Subject
    name: Name
    attribute: Greater = "wisdom"
    """What it is tested with."""
    continuous: bool = False
    """Once cast it is kept up, until its caster lets go or is staggered."""

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        play.by_hand()
        if len(who.sheet.whispers) >= MOST_WHISPERS:
            raise AgainstRules("A sheet holds {most} Whispers at most.", most=MOST_WHISPERS)
        whisper = Whisper(
            id=play.fresh_id(), name=self.name, attribute=self.attribute, continuous=self.continuous
        )
        who.set(whispers=(*who.sheet.whispers, whisper))
        who.tell(facts.GAINS, name=self.name)


class RemoveWhisper(Command):
    """Take a Whisper off the sheet."""

    label = "Remove the Whisper"
    prepares = True
    for_players = True

    action: Literal["remove_whisper"] = "remove_whisper"
    character: Subject
    whisper: Key

    def resolve(self, play: Play) -> None:
        who = play[self.character]
        play.by_hand(for_the_worse=True)
        whisper = find_whisper(who.character, self.whisper)
        who.set(whispers=tuple(each for each in who.sheet.whispers if each is not whisper))
        who.tell(facts.GIVES_UP, name=whisper.name)
        end(play, _castings(who, whisper))
