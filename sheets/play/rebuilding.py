"""Writes a campaign's rows again from its history, as the ledger wrote them one event at a time.

It writes in short transactions, so that other tables play on, into a campaign that stays hidden
until the last.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from rules.core import parts
from sheets.locking import locked, publish, writing
from sheets.models import Campaign, Change, Character, Event, Part, Seat
from sheets.models.event import UNDONE
from sheets.models.injury import HARMS
from sheets.play.ledger import Setting
from sheets.stored import fill_character

ROWS_AT_ONCE = 400
BYTES_AT_ONCE = 1024 * 1024
UNSET = Setting(None, 0)


@dataclass
class _Injury:
    fields: dict[str, Any]
    given_by: int
    healed_by: int | None = None
    is_undone: bool = False


class Rebuilding:
    def __init__(self, campaign: Campaign, seats: Sequence[Seat], house_rules: Any) -> None:
        self.campaign = campaign
        self.seats = {seat.public_id: seat for seat in seats}
        self.characters: dict[str, Character] = {}
        self._parts = {parts.SCENE: Setting(1, 0), parts.HOUSE_RULES: Setting(house_rules, 0)}
        self._injuries: dict[tuple[str, str, str], _Injury] = {}
        self._events: list[Event] = []
        self._changes: list[Change] = []
        self._waiting_bytes = 0
        self._event_keys = array("q", [0])
        campaign.is_hidden = True
        with writing():
            campaign.save()
            for seat in seats:
                seat.campaign = campaign
            Seat.objects.bulk_create(seats)

    def add(self, event: Event, settings: Mapping[str, tuple[Any, int]], size: int) -> None:
        """`settings` has the value of each part that it changed, and the event that names it."""
        event.campaign = self.campaign
        # No token survives an import, so no retry can, and a program may count its ids afresh.
        event.command_id = f"imported:{event.number}"
        event.scene = self._parts[parts.SCENE].value
        by_character: dict[str, dict[str, Setting]] = {}
        for part, pair in settings.items():
            before, after = self._parts.get(part, UNSET), Setting(*pair)
            self._parts[part] = after
            self._changes.append(
                Change(
                    event=event,
                    campaign=self.campaign,
                    number=event.number,
                    part=part,
                    before=before.value,
                    before_set_by=before.set_by,
                    after=after.value,
                    after_set_by=after.set_by,
                )
            )
            character, field = parts.split(part)
            if character:
                by_character.setdefault(character, {})[field] = after
                if field == parts.STATE:
                    self._follow_injuries(event.number, character, before.value, after)
        for character, fields in by_character.items():
            self._follow_character(character, fields)
        event.changed = list(by_character)
        self._events.append(event)
        self._waiting_bytes += size
        waiting = len(self._events) + len(self._changes)
        if waiting >= ROWS_AT_ONCE or self._waiting_bytes >= BYTES_AT_ONCE:
            self._write_events()

    def write_table(self) -> None:
        """Once every event is in."""
        self._write_events()
        self.write(self.characters.values())
        self.write(
            Part(campaign=self.campaign, name=part, value=value, set_by=set_by)
            for part, (value, set_by) in self._parts.items()
            if not (parts.split(part)[0] or part.startswith(UNDONE))
        )
        for harm, model in HARMS.items():
            self.write(
                model(
                    character=self.characters[character],
                    public_id=id_,
                    given_by_id=self._event_keys[injury.given_by],
                    healed_by_id=injury.healed_by and self._event_keys[injury.healed_by],
                    is_undone=injury.is_undone,
                    **injury.fields,
                )
                for (character, of, id_), injury in self._injuries.items()
                if of == harm
            )

    def write(self, rows: Iterable[Model]) -> None:
        """Add rows of one model."""
        rows = list(rows)
        for start in range(0, len(rows), ROWS_AT_ONCE):
            with locked(self.campaign.pk) as campaign:
                type(rows[0])._default_manager.bulk_create(rows[start : start + ROWS_AT_ONCE])
                publish(campaign)

    def reveal(self) -> None:
        with locked(self.campaign.pk) as campaign:
            campaign.latest_event = len(self._event_keys) - 1
            campaign.is_hidden = False
            publish(campaign, "latest_event", "is_hidden")
        self.campaign.refresh_from_db()

    def _write_events(self) -> None:
        with locked(self.campaign.pk) as campaign:
            Event.objects.bulk_create(self._events)
            Change.objects.bulk_create(self._changes)
            self._event_keys.extend(event.pk for event in self._events)
            for mark in self._changes:
                if mark.part.startswith(UNDONE):
                    event = campaign.events.filter(number=mark.part.removeprefix(UNDONE))
                    event.update(undone=mark.after, undone_set_by=mark.after_set_by)
            # This is also what tells a running import from an abandoned one.
            publish(campaign)
        self._events, self._changes, self._waiting_bytes = [], [], 0

    def _follow_character(self, character: str, fields: Mapping[str, Setting]) -> None:
        if character not in self.characters:
            self.characters[character] = Character(campaign=self.campaign, public_id=character)
        fill_character(self.characters[character], fields, self.seats.values())

    def _follow_injuries(self, number: int, character: str, before: Any, state: Setting) -> None:
        for harm in HARMS:
            has = {each["id"]: each for each in (state.value or {}).get(harm, ())}
            for lost in {each["id"] for each in (before or {}).get(harm, ())} - has.keys():
                injury = self._injuries[character, harm, lost]
                injury.is_undone = injury.given_by > state.set_by
                injury.healed_by = None if injury.is_undone else number
            for id_, each in has.items():
                fields = {"kind": each["key"], "dice": each["dice"], "detail": each["detail"]}
                earlier = self._injuries.get((character, harm, id_))
                given_by = earlier.given_by if earlier else number
                self._injuries[character, harm, id_] = _Injury(fields, given_by)
