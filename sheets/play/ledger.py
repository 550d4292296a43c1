"""Reads any part by name, and writes parts back to their rows along with an event."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Q

from rules.core import parts
from rules.core.facts import Fact
from rules.core.sight import Visibility
from sheets.models import Change, Character, Event, Part
from sheets.models.event import UNDONE
from sheets.models.injury import HARMS
from sheets.seeing import stricter
from sheets.statements import insert, update
from sheets.stored import STATE_COLUMNS, Stored

REWORDING_FIELDS = {"name", "owner", "visibility"}


class Setting(NamedTuple):
    value: Any
    set_by: int


class Ledger:
    def __init__(self, stored: Stored) -> None:
        self.stored = stored
        self.campaign = stored.campaign

    def __getitem__(self, part: str) -> Setting:
        stored = self.stored
        if part not in stored.values:
            if character := parts.split(part)[0]:
                if character not in stored.characters:
                    stored.read_named([character])
            elif part.startswith(UNDONE):
                event = self.campaign.events.get(number=part.removeprefix(UNDONE))
                stored.values[part], stored.set_by[part] = event.undone, event.undone_set_by
            else:
                stored.read_parts(Q(name=part))
        return Setting(stored.values.get(part), stored.set_by.get(part, 0))

    def write(
        self,
        event: Event,
        facts: Sequence[Fact],
        settings: Mapping[str, Setting],
        at_most: Mapping[str, Visibility],
    ) -> None:
        """`at_most` adds characters to the event's cast, and caps how visible they are in it."""
        by_character: dict[str, dict[str, Setting]] = defaultdict(dict)
        for part, setting in settings.items():
            character, field = parts.split(part)
            by_character[character or ""][field] = setting
        others = by_character.pop("", {})
        new = {each for each in by_character if each not in self.stored.characters}

        named = {who for fact in facts for who in fact.named.values()}
        event.facts = [fact.dump() for fact in facts]
        event.changed = list(by_character)
        event.cast = {
            who: stricter(self._visibility(who, settings), at_most.get(who, "full"))
            for who in sorted({*named, *by_character, *at_most})
        }
        event.rewords = event.action == "undo" or any(
            fields.keys() & REWORDING_FIELDS
            for who, fields in by_character.items()
            if who not in new
        )
        insert(event)
        for part, setting in settings.items():
            insert(self._change(event, part, setting, is_new=parts.split(part)[0] in new))
        for character, fields in by_character.items():
            self._write_character(event, character, fields)
        for part, setting in others.items():
            self._write_other(part, setting)
        for part, setting in settings.items():
            self.stored.values[part], self.stored.set_by[part] = setting

    def _visibility(self, character: str, settings: Mapping[str, Setting]) -> Any:
        part = parts.character_part(character, "visibility")
        value = settings[part].value if part in settings else self[part].value
        row = self.stored.characters.get(character)
        return value or (row.visibility if row else "hidden")

    def _change(self, event: Event, part: str, after: Setting, *, is_new: bool) -> Change:
        before = Setting(None, 0) if is_new else self[part]
        return Change(
            event=event,
            campaign=self.campaign,
            number=event.number,
            part=part,
            before=before.value,
            before_set_by=before.set_by,
            after=after.value,
            after_set_by=after.set_by,
        )

    def _write_other(self, part: str, setting: Setting) -> None:
        if part.startswith(UNDONE):
            event = self.campaign.events.filter(number=part.removeprefix(UNDONE))
            event.update(undone=setting.value, undone_set_by=setting.set_by)
        elif part in self.stored.values:
            row = self.campaign.parts.filter(name=part)
            row.update(value=setting.value, set_by=setting.set_by)
        else:
            Part.objects.create(
                campaign=self.campaign, name=part, value=setting.value, set_by=setting.set_by
            )

    def _write_character(self, event: Event, character: str, fields: Mapping[str, Setting]) -> None:
        row = self.stored.refill(character, fields)
        if row.pk and fields.keys() == {parts.STATE}:
            update(row, *STATE_COLUMNS)
        else:
            row.save()
        if state := fields.get(parts.STATE):
            before = self.stored.values.get(parts.character_part(character))
            _write_injuries(event, row, before, state)


def _write_injuries(event: Event, row: Character, before: Any, state: Setting) -> None:
    for harm, model in HARMS.items():
        had = {each["id"]: each for each in (before or {}).get(harm, ())}
        has = {each["id"]: each for each in (state.value or {}).get(harm, ())}
        if had == has:
            continue
        rows = model.objects.filter(character=row)
        gone = rows.filter(public_id__in=had.keys() - has.keys())
        # A state from before the injury was given unmakes it. Any other has healed it.
        gone.filter(given_by__number__gt=state.set_by).update(is_undone=True)
        gone.filter(is_undone=False).update(healed_by=event)
        for id_, injury in has.items():
            if had.get(id_) != injury:
                fields = {"kind": injury["key"], "dice": injury["dice"], "detail": injury["detail"]}
                if not rows.filter(public_id=id_).update(healed_by=None, is_undone=False, **fields):
                    model.objects.create(character=row, public_id=id_, given_by=event, **fields)
