"""Words events as a watch link shows them, in messages that Discord takes."""

import textwrap
from collections.abc import Callable, Iterator, Sequence

from rules.core import phrases
from sheets.markup import escaped
from sheets.models import Campaign, Event, Webhook
from sheets.seeing import SeatSight
from sheets.seeing.log import entries
from sheets.seeing.story import APPEARED, turns_in

LONGEST = 2000
EVENTS_AT_ONCE = 50


def length_of(text: str) -> int:
    """An emoji counts twice, which is the most that Discord could make of it."""
    return len(text.encode("utf-16-le")) // 2


def divided(text: str) -> list[str]:
    """Into messages, between lines where it can."""
    messages = [""]
    for line in text.splitlines():
        for piece in [line] if length_of(line) <= LONGEST else textwrap.wrap(line, LONGEST // 2):
            if length_of(joined := f"{messages[-1]}\n{piece}") <= LONGEST:
                messages[-1] = joined
            else:
                messages.append(piece)
    return [each.strip() for each in messages if each.strip()]


def next_message(webhook: Webhook, last: int) -> tuple[str, int]:
    """Of the events after its cursor, up to `last`. Returns it, and the last that it deals with."""
    campaign, last = webhook.campaign, min(last, webhook.cursor + EVENTS_AT_ONCE)
    found = campaign.events.filter(number__range=(webhook.cursor + 1, last))
    events = list(found.select_related("seat").order_by("number"))
    word = _lines if webhook.posts == Webhook.Posts.ALL else _turning_points
    message = ""
    for number, line in _with_corrections(campaign, events, word):
        line = _shortened(line)
        if message and length_of(f"{message}\n{line}") > LONGEST:
            return message, number - 1
        message = f"{message}\n{line}".lstrip()
    return message, last


def _with_corrections(
    campaign: Campaign,
    events: Sequence[Event],
    word: Callable[[Campaign, Sequence[Event]], dict[int, str]],
) -> Iterator[tuple[int, str]]:
    """A death that was a slip of the finger must not stand in the channel uncorrected."""
    told = word(campaign, events)
    for event in events:
        undone = [f["values"]["numbers"] for f in event.facts if f["key"] == phrases.UNDOES.key]
        if undone:
            earlier = campaign.events.filter(number__in=undone[0]).select_related("seat")
            if taken_back := word(campaign, list(earlier.order_by("number"))):
                yield event.number, f"Taken back: {' '.join(taken_back.values())}"
        elif event.number in told:
            yield event.number, told[event.number]


def _lines(campaign: Campaign, events: Sequence[Event]) -> dict[int, str]:
    seen = entries(SeatSight.public(campaign), events)
    return {entry.number: f"`#{entry.number}` {escaped(entry.text)}" for entry in seen}


def _turning_points(campaign: Campaign, events: Sequence[Event]) -> dict[int, str]:
    sight = SeatSight.public(campaign)
    turning = {turn.event for turn in turns_in(sight, events) if turn.words != APPEARED}
    return {
        entry.number: escaped(entry.text)
        for entry in entries(sight, events)
        if entry.number in turning or any(line.is_grave for line in entry.lines)
    }


def _shortened(line: str) -> str:
    """One event is one message at most, so that a cursor can say what has been sent."""
    if length_of(line) <= LONGEST:
        return line
    return line.encode("utf-16-le")[: 2 * (LONGEST - 1)].decode("utf-16-le", "ignore") + "…"
