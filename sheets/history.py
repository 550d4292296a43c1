"""The table as it stood after any event, read from the stored changes."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max, Q

from rules.core import parts
from rules.core.refusals import NotFound
from rules.core.table import Profile, Recalled, Table
from sheets.models import Campaign, Change, Event


def table_at(campaign: Campaign, number: int, only: Iterable[str] | None = None) -> Table[Any, Any]:
    """With `only`, just those characters and nothing that holds between them."""
    changes = campaign.changes.filter(number__lte=number).exclude(part__startswith="undone:")
    characters = campaign.characters.order_by("pk")
    if only is not None:
        only = list(only)
        fields = (parts.STATE, *Profile.model_fields)
        names = [parts.character_part(each, field) for each in only for field in fields]
        changes = changes.filter(part__in=[*names, parts.SCENE, parts.HOUSE_RULES])
        characters = characters.filter(public_id__in=only)
    latest = changes.values("part").annotate(last=Max("pk")).values("last")
    values: dict[str, Any] = dict.fromkeys(
        map(parts.character_part, characters.values_list("public_id", flat=True))
    )
    values |= {parts.SCENE: 1, parts.HOUSE_RULES: _first_house_rules(campaign)}
    values |= Change.objects.filter(pk__in=latest).values_list("part", "after")
    return parts.read_table(campaign.game, values, event=number)


def recall(campaign: Campaign, number: int) -> Recalled[Any]:
    related = campaign.events.filter(Q(number=number) | Q(number__gt=number, recalls=number))
    events = list(related.order_by("number"))
    if not events or events[0].number != number:
        raise NotFound("event: there is no event {number}", number=number)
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


def _first_house_rules(campaign: Campaign) -> Any:
    """They are set when the campaign is made, which is before its first event."""
    first_change = campaign.changes.filter(part=parts.HOUSE_RULES).order_by("number").first()
    return first_change.before if first_change else campaign.parts.get(name=parts.HOUSE_RULES).value
