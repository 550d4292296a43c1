"""The table as it stood after any event, read from the stored changes."""

from collections.abc import Iterable
from typing import Any

from django.db.models import OuterRef, Q, Subquery, Value
from django.db.models.functions import Concat

from rules.core import parts
from rules.core.refusals import NotFound
from rules.core.table import Recalled, Table
from sheets.models import Campaign, Change, Event


def table_at(campaign: Campaign, number: int, only: Iterable[str] | None = None) -> Table[Any, Any]:
    """With `only`, just those characters and nothing that holds between them.

    Each part is one look-up in an index, so the cost does not grow with the history.
    """
    characters, others = campaign.characters.order_by("pk"), campaign.parts.all()
    if only is not None:
        characters = characters.with_ids(only)
        others = others.filter(name__in=(parts.SCENE, parts.HOUSE_RULES))
    fields = parts.CHARACTER_FIELDS
    columns = [_value_at(campaign, number, _part_of_row(field)) for field in fields]
    values = {
        parts.character_part(character, field): value
        for character, *row in characters.values_list("public_id", *columns)
        for field, value in zip(fields, row, strict=True)
        if value is not None
    }
    values |= others.values_list("name", _value_at(campaign, number, OuterRef("name")))
    values[parts.SCENE] = values[parts.SCENE] or 1
    values[parts.HOUSE_RULES] = values[parts.HOUSE_RULES] or first_house_rules(campaign)
    return parts.read_table(campaign.game, values, event=number)


def _part_of_row(field: str) -> Concat:
    prefix, suffix = parts.character_part("*", field).split("*")
    return Concat(Value(prefix), OuterRef("public_id"), Value(suffix))


def _value_at(campaign: Campaign, number: int, part: Concat | OuterRef) -> Subquery:
    changes = Change.objects.filter(campaign=campaign, part=part, number__lte=number)
    return Subquery(changes.order_by("-number").values("after")[:1])


def recall(campaign: Campaign, number: int) -> Recalled[Any]:
    related = campaign.events.filter(Q(number=number) | Q(number__gt=number, recalls=number))
    events = list(related.order_by("number"))
    if not events or events[0].number != number:
        raise NotFound.at("event", "there is no event {number}", number=number)
    first, *later = events
    followers = tuple(_recalled(campaign, each, ()) for each in later if not each.is_undone)
    return _recalled(campaign, first, followers)


def _recalled(
    campaign: Campaign, event: Event, followed_by: tuple[Recalled[Any], ...]
) -> Recalled[Any]:
    undone = event.cast if event.is_undone else (parts.split(p)[0] for p in event.undone_parts)
    return Recalled(
        number=event.number,
        command=event.command,
        facts=tuple(parts.read_facts(campaign.game, event.facts, event.version)),
        before=table_at(campaign, event.number - 1, event.cast).characters,
        after=table_at(campaign, event.number, event.cast).characters,
        undone=frozenset(filter(None, undone)),
        followed_by=followed_by,
    )


def first_house_rules(campaign: Campaign) -> Any:
    """They are set when the campaign is made, which is before its first event."""
    # Read first: if no change is found afterwards, none can have been made to this value.
    current = campaign.parts.get(name=parts.HOUSE_RULES).value
    first_change = campaign.changes.filter(part=parts.HOUSE_RULES).order_by("number").first()
    return first_change.before if first_change else current
