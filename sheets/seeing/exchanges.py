"""The log as cards. An exchange is an event and all that carried on from it, such as a roll."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.core.table import HouseRules
from sheets.models import Campaign, Event
from sheets.seeing.log import Entry

LONGEST_EXCHANGE = 200
"""In events, counting whatever else happened meanwhile. A longer one goes on in a new card."""


@dataclass(frozen=True)
class Exchange:
    steps: list[Entry]
    """Oldest first."""
    tally: list[tuple[str, str]]
    """If several roll, the name of each and a word for how they stand."""

    @property
    def number(self) -> int:
        return self.steps[0].number

    @property
    def is_final(self) -> bool:
        return any(step.is_final for step in self.steps)


def exchanges(log: Iterable[Entry], house_rules: HouseRules) -> list[Exchange]:
    """The one with the latest step comes first."""
    entries = sorted(log, key=lambda entry: entry.number)
    parents = {entry.number: entry.answers for entry in entries}
    by_root: dict[int, list[Entry]] = {}
    for entry in entries:
        by_root.setdefault(_root(entry.number, parents), []).append(entry)
    found = [_exchange(steps, house_rules) for steps in by_root.values()]
    return sorted(found, key=lambda exchange: -exchange.steps[-1].number)


def earlier_steps(campaign: Campaign, new: Collection[Event]) -> list[Event]:
    """The events before these that share an exchange with one of them."""
    if not any(event.answers for event in new):
        return []
    first = min(event.number for event in new)
    recent = campaign.events.filter(number__gt=first - LONGEST_EXCHANGE, answers__isnull=False)
    parents: dict[int, Any] = dict(recent.values_list("number", "answers"))
    roots = {_root(event.number, parents) for event in new}
    steps = roots | {number for number in parents if _root(number, parents) in roots}
    return list(campaign.events.filter(number__in=steps, number__lt=first).select_related("seat"))


def _root(number: int, parents: Mapping[int, int | None]) -> int:
    while (parent := parents.get(number)) and parent < number:
        number = parent
    return number


def _exchange(steps: Sequence[Entry], house_rules: HouseRules) -> Exchange:
    standings: dict[str, tuple[str, str]] = {}
    for step in steps:
        standings |= {} if step.is_undone else step.standings
    is_rolled = any(step.has_dice for step in steps)
    keeps_numbers = house_rules.player_edits == "gm"

    def as_offered(step: Entry) -> Entry:
        if step.is_gm or not step.may_undo:
            return step
        is_barred = is_rolled or (keeps_numbers and step.sets_state)
        return replace(step, may_undo=False, is_final=step.sets_state) if is_barred else step

    tally = list(standings.values()) if len(standings) > 1 else []
    return Exchange([as_offered(step) for step in steps], tally)
