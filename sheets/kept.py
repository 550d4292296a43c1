"""The tables in play as this process last had them, to spare readers and writers their queries.

One is used only if the campaign's row still matches it, or if events alone have happened since and
their changes can be laid over it. Anything else is a miss, never a stale read.
"""

import threading
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from cachetools import TTLCache
from django.db import transaction

from rules.core import parts
from rules.core.table import Table
from sheets import signal
from sheets.models import Campaign, Change, Event
from sheets.stored import Stored

MOST_EVENTS_BEHIND = 20


class Kept(NamedTuple):
    """Threads share it, so it is never changed."""

    stored: Stored
    table: Table[Any, Any]
    last_event: Event | None = None


_kept: TTLCache[int, Kept] = TTLCache(maxsize=500, ttl=600)
_lock = threading.Lock()


def keep(kept: Kept) -> None:
    """Within a transaction, it takes effect only once that commits."""

    def store() -> None:
        with _lock:
            _kept[kept.stored.campaign.pk] = kept

    if all(row.at_table for row in kept.stored.characters.values()):
        transaction.on_commit(store)


def kept_for(campaign: Campaign) -> Kept | None:
    """The table at the revision of this row."""
    with _lock:
        kept = _kept.get(campaign.pk)
    if kept is None:
        return None
    then = kept.stored.campaign
    if (then.revision, then.changed_at) == (campaign.revision, campaign.changed_at):
        return kept
    behind = campaign.latest_event - then.latest_event
    only_events = (
        behind == campaign.revision - then.revision and then.created_at == campaign.created_at
    )
    if only_events and 0 < behind <= MOST_EVENTS_BEHIND and (kept := _caught_up(kept, campaign)):
        keep(kept)
        return kept
    return None


def _caught_up(kept: Kept, campaign: Campaign) -> Kept | None:
    """None if somebody has come or gone. Changes are never edited, so this needs no lock."""
    first, last = kept.stored.campaign.latest_event + 1, campaign.latest_event
    changes = Change.objects.filter(event__campaign=campaign, event__number__range=(first, last))
    # A writer goes on to change its row.
    stored = kept.stored.copy(copy(campaign))
    characters, event, is_characters_alone = dict(kept.table.characters), None, True
    for change in changes.select_related("event").order_by("number"):
        event, setting = change.event, (change.after, change.after_set_by)
        character, field = parts.split(change.part)
        if event.action == "undo" or (character and character not in stored.characters):
            return None
        stored.values[change.part], stored.set_by[change.part] = setting
        if character is None:
            is_characters_alone = False
        elif stored.refill(character, {field: setting}).at_table:
            characters[character] = parts.read_character(campaign.game, character, stored.values)
        else:
            return None
    if event and event.number == last:
        event.seat = next(seat for seat in stored.seats if seat.pk == event.seat_id)
    else:
        event = None
    if is_characters_alone:
        return Kept(stored, replace(kept.table, characters=characters, event=last), event)
    return Kept(stored, stored.table(), event)


def _forget(campaign: int | None, _: Campaign | None) -> None:
    """The database was out of reach, and may have come back with another history."""
    if campaign is None:
        with _lock:
            _kept.clear()


signal.listeners.append(_forget)
