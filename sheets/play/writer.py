"""Reads any part by name, and writes parts back to their rows along with an event."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from rules.core import parts
from rules.core.facts import Fact
from rules.core.sight import Visibility
from sheets.models import Change, Character, Event, Part
from sheets.models.event import UNDONE
from sheets.models.injury import HARMS
from sheets.play.injuries import InjuryRows, changed_injuries, update_injuries
from sheets.seeing import stricter, timeline
from sheets.storage.rows import STATE_COLUMNS, UNSET, PartValue, TableRows
from sheets.storage.sql import insert, insert_many, update


class EventWriter:
    def __init__(self, rows: TableRows) -> None:
        self.rows = rows
        self.campaign = rows.campaign

    def __getitem__(self, part: str) -> PartValue:
        rows = self.rows
        if part not in rows.values:
            if character := parts.split(part)[0]:
                rows.read_named([character])
                if part not in rows.values and parts.is_extra(parts.split(part)[1]):
                    changes = self.campaign.changes.filter(part=part).order_by("-number")
                    return PartValue(
                        None, changes.values_list("after_set_by", flat=True).first() or 0
                    )
            elif part.startswith(UNDONE):
                event = self.campaign.events.get(number=part.removeprefix(UNDONE))
                rows.values[part], rows.set_by[part] = event.undone, event.undone_set_by
            else:
                rows.read_parts(Part.objects.filter(name=part))
        return PartValue(rows.values.get(part), rows.set_by.get(part, 0))

    def write(
        self,
        event: Event,
        facts: Sequence[Fact],
        values: Mapping[str, PartValue],
        at_most: Mapping[str, Visibility],
    ) -> None:
        """`at_most` adds characters to the event's cast, and caps how visible they are in it."""
        by_character: dict[str, dict[str, PartValue]] = defaultdict(dict)
        for part, after in values.items():
            character, field = parts.split(part)
            by_character[character or ""][field] = after
        others = by_character.pop("", {})
        new = {each for each in by_character if each not in self.rows.characters}

        named = {who for fact in facts for who in fact.named.values()}
        event.facts = [fact.dump() for fact in facts]
        event.changed = list(by_character)
        event.cast = {
            who: stricter(self._visibility(who, values), at_most.get(who, "full"))
            for who in sorted({*named, *by_character, *at_most})
        }
        event.rewords = event.action == "undo" or any(
            fields.keys() & timeline.FIELDS
            for who, fields in by_character.items()
            if who not in new
        )
        earlier = {part: UNSET if parts.split(part)[0] in new else self[part] for part in values}
        event.secrets = parts.secrecy((p, earlier[p].value, values[p].value) for p in values)
        insert(event)
        insert_many([change_row(event, part, earlier[part], values[part]) for part in values])
        for character, fields in by_character.items():
            self._write_character(event, character, fields)
        for part, after in others.items():
            self._write_other(part, after)
        for part, after in values.items():
            self.rows.values[part], self.rows.set_by[part] = after

    def _visibility(self, character: str, values: Mapping[str, PartValue]) -> Any:
        part = parts.character_part(character, "visibility")
        value = values[part].value if part in values else self[part].value
        row = self.rows.characters.get(character)
        return value or (row.visibility if row else "hidden")

    def _write_other(self, part: str, after: PartValue) -> None:
        if part.startswith(UNDONE):
            event = self.campaign.events.filter(number=part.removeprefix(UNDONE))
            event.update(undone=after.value, undone_set_by=after.set_by)
        elif part in self.rows.values:
            row = self.campaign.parts.filter(name=part)
            row.update(value=after.value, set_by=after.set_by)
        else:
            Part.objects.create(
                campaign=self.campaign, name=part, value=after.value, set_by=after.set_by
            )

    def _write_character(
        self, event: Event, character: str, fields: Mapping[str, PartValue]
    ) -> None:
        row = self.rows.refill(character, fields)
        if row.pk and fields.keys() == {parts.STATE}:
            update(row, *STATE_COLUMNS)
        else:
            row.save()
        if state := fields.get(parts.STATE):
            before = self.rows.values.get(parts.character_part(character))
            _write_injuries(event, row, before, state)


def change_row(event: Event, part: str, before: PartValue, after: PartValue) -> Change:
    return Change(
        event_id=event.pk,
        campaign_id=event.campaign_id,
        number=event.number,
        part=part,
        before=before.value,
        before_set_by=before.set_by,
        after=after.value,
        after_set_by=after.set_by,
    )


def _write_injuries(event: Event, character: Character, before: Any, after: PartValue) -> None:
    for harm, model in HARMS.items():
        if changed := changed_injuries(harm, before, after.value):
            found = model.objects.filter(character=character, public_id__in=changed)
            rows: InjuryRows = {row.public_id: row for row in found.select_related("given_by")}
            for row in update_injuries(rows, harm, character, event, before, after):
                row.save()
