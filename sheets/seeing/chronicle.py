"""Filtering and searching the log as one seat reads it.

The database only narrows the field. Whether an event matches is decided on the words that the
seat is shown, so a search cannot find, or count, what the seat may not know.
"""

import re
from dataclasses import dataclass

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast as CastTo

from rules.core import phrases
from rules.core.parts import read_facts
from sheets.models import Event, GameSession, Seat
from sheets.seeing.log import Entry, entries
from sheets.seeing.pagination import Cursor, ResultPage, paginate
from sheets.seeing.sight import Cast, SeatSight

FALLS = "falls"
"""A kind of event besides the actions."""
UNTRACEABLE = "and yes no none someone nothing changes"
"""Words that the log supplies itself, which no phrase, name or value holds."""
MOST_CLUES = 40


@dataclass(frozen=True)
class Filter:
    session: GameSession | None = None
    scene: int | None = None
    character: str = ""
    kind: str = ""
    words: str = ""

    def holds_words(self, text: str) -> bool:
        return all(word in text.lower() for word in self.words.lower().split())


def whole_sight(seat: Seat) -> SeatSight:
    """With everybody's identity read at once, so that no page of history needs another query."""
    cast = Cast(seat.campaign)
    cast.fetch(seat.campaign.characters.order_by("pk").values_list("public_id", flat=True))
    return SeatSight(seat, cast)


def find(sight: SeatSight, wanted: Filter, cursor: Cursor, most: int) -> ResultPage[Entry]:
    """`sight` must be a `whole_sight`."""

    def read(events: list[Event]) -> list[Entry]:
        numbered = {event.number: event for event in events}
        seen = entries(sight, events)
        return [each for each in seen if _matches(sight, wanted, each, numbered[each.number])]

    return paginate(_candidates(sight, wanted), read, cursor, most)


def fallers(sight: SeatSight, event: Event) -> list[str]:
    """Those whom the seat saw fall in an event."""
    then = sight.looking_back(event.cast)
    facts = read_facts(sight.cast.campaign.game, event.facts, event.version)
    return [
        f.named["who"] for f in facts if f.key == phrases.FALLS.key and then.knows(f.named["who"])
    ]


def _matches(sight: SeatSight, wanted: Filter, entry: Entry, event: Event) -> bool:
    if wanted.kind == FALLS and not fallers(sight, event):
        return False
    if who := wanted.character:
        # The cast also has those whom only the GM's wording names.
        is_shown = who in entry.characters or sight.name(who) in entry.text
        if not (is_shown and sight.looking_back(event.cast).knows(who)):
            return False
    return wanted.holds_words(entry.text)


def _candidates(sight: SeatSight, wanted: Filter) -> QuerySet[Event]:
    events = sight.cast.campaign.events.select_related("seat")
    events = events.alias(told=CastTo("facts", TextField()))
    if wanted.session:
        events = events.filter(wanted.session.events)
    if wanted.scene:
        events = events.filter(scene=wanted.scene)
    if wanted.character:
        events = events.filter(cast__has_key=wanted.character)
    if wanted.kind == FALLS:
        events = events.filter(told__contains=f'"{phrases.FALLS.key}"')
    elif wanted.kind:
        events = events.filter(action=wanted.kind)
    # Only ASCII letters are stored, and compared, alike by both databases.
    for letters in re.findall("[a-z]{3,}", wanted.words.lower())[:5]:
        events = events.filter(_may_hold(sight, letters))
    return events


def _may_hold(sight: SeatSight, letters: str) -> Q:
    """Letters in the log come from a fact's values, a phrase's wording or a character's name."""
    clues = [
        f'"{key}"'
        for key, phrase in sight.cast.campaign.game.phrases.items()
        if any(letters in wording.text.lower() for wording in phrase.wordings)
    ]
    clues += [each for each in sight.cast if letters in sight.name(each).lower()]
    if letters in UNTRACEABLE or len(clues) > MOST_CLUES:
        return Q()
    return Q(("told__icontains", letters), *(("told__contains", c) for c in clues), _connector=Q.OR)
