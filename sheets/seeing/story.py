"""The turns of a story, as far as one sight saw them: who came, fell, was injured or died."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Q

from rules.core import parts, phrases
from rules.core.table import PLAYER_CHARACTER
from rules.core.wording import fill, isolated
from sheets.models import Event, GameSession
from sheets.models.injury import HARMS
from sheets.seeing.outcomes import DEATHS, FALLS, WORDS, Outcomes, tells
from sheets.seeing.sight import SeatSight

ARRIVALS = (phrases.JOINS, phrases.ENTERS, phrases.SHOWN)
APPEARED = "appeared"


@dataclass(frozen=True)
class Turn:
    event: int
    scene: int
    character: str
    name: str
    words: str
    """In the past tense, to follow the name."""


def turns_of(sight: SeatSight, session: GameSession) -> list[Turn]:
    """Oldest first. What was undone never happened."""
    campaign, outcomes = sight.cast.campaign, Outcomes(sight, session.first_event)
    telling = [*ARRIVALS, *(each for each in campaign.game.phrases.values() if each.story)]
    candidates = Q(*map(tells, telling), *map(outcomes.candidates, WORDS), _connector=Q.OR)
    events = campaign.events.with_facts_as_text().filter(session.events, candidates)
    standing = [e for e in events.order_by("number") if not e.is_undone and e.action != "undo"]
    undone = {e.number: {parts.split(part)[0] for part in e.undone_parts} for e in standing}
    return [each for each in turns_in(sight, standing) if each.character not in undone[each.event]]


def turns_in(sight: SeatSight, events: Sequence[Event]) -> Iterator[Turn]:
    """Of events that are given oldest first, whether or not they have been undone."""
    if not events:
        return
    sight.prefetch(events)
    outcomes, injuries = Outcomes(sight, events[0].number), _injuries(sight, events)
    for event in events:
        then = sight.during(event)
        told = [(event.scene, who, "fell") for who in outcomes.who(FALLS, event)]
        for who, injury in injuries[event.pk]:
            if then.level(who) == "full":
                told.append((event.scene, who, f"suffered an injury ({isolated(injury)})"))
        told += [t for t in _told(then, event) if not outcomes.is_fall_taken_back(event, t[1])]
        told += [(event.scene, who, "died") for who in outcomes.who(DEATHS, event)]
        yield from (Turn(event.number, scene, c, then.name(c), words) for scene, c, words in told)


def _told(then: SeatSight, event: Event) -> Iterator[tuple[int, str, str]]:
    """The scene, the character and the words. One event can end a scene and begin the next."""
    game, scene = then.cast.campaign.game, event.scene
    for fact in parts.read_facts(game, event.facts, event.version):
        phrase, who = game.phrases[fact.key], fact.named.get("who")
        scene += phrase is phrases.SCENE_ENDS
        if not (who and phrase.worded(fact, then)):
            continue
        if phrase.story:
            yield scene, who, fill(phrase.story, fact.named, fact.values, then)
        elif phrase in ARRIVALS and then.cast[who].kind != PLAYER_CHARACTER:
            yield scene, who, APPEARED


def _injuries(sight: SeatSight, events: Sequence[Event]) -> dict[int, list[tuple[str, str]]]:
    """By the key of the event that gave each, the character and the injury's name."""
    campaign, found = sight.cast.campaign, defaultdict(list)
    numbers = events[0].number, events[-1].number
    for model in HARMS.values():
        rows = model.objects.suffered_in(campaign).filter(given_by__number__range=numbers)
        for row in rows.select_related("character").order_by("pk"):
            name = campaign.game.injury(row.injury).name
            found[row.given_by_id].append((row.character.public_id, name))
    return found
