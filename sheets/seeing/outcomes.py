"""The events in which somebody fell, was injured or died, as far as one seat saw that."""

from collections import defaultdict
from functools import cached_property

from django.db.models import Q

from rules.core import parts, phrases
from sheets.models import Change, Event
from sheets.models.injury import HARMS
from sheets.seeing.sight import SeatSight
from sheets.storage import history

FALLS, INJURIES, DEATHS = "falls", "injuries", "deaths"
WORDS = {
    FALLS: "fall falls fell fallen",
    INJURIES: "injury injuries injured wound wounds wounded",
    DEATHS: "death deaths dead died dies kill kills killed slain",
}
"""What people search for, however a game's log words it."""
OUTCOME_OF = {word: outcome for outcome, words in WORDS.items() for word in words.split()}


class Outcomes:
    def __init__(self, sight: SeatSight) -> None:
        self.sight, self.campaign = sight, sight.cast.campaign

    def candidates(self, outcome: str) -> Q:
        """A filter for events `with_facts_as_text`. It holds some that the seat did not see."""
        if outcome == FALLS:
            return Q(told__contains=f'"{phrases.FALLS.key}"')
        return Q(killed=True) if outcome == DEATHS else Q(number__in=self._injured)

    def who(self, outcome: str, event: Event) -> list[str]:
        then = self.sight.during(event)
        if outcome == INJURIES:
            return [c for c in self._injured.get(event.number, ()) if then.level(c) == "full"]
        if outcome == DEATHS:
            return [c for c in self._killed.get(event.number, ()) if then.knows(c)]
        fallen = (f["named"]["who"] for f in event.facts if f["key"] == phrases.FALLS.key)
        return [c for c in fallen if then.knows(c)]

    @cached_property
    def _injured(self) -> dict[int, list[str]]:
        found = defaultdict(list)
        for model in HARMS.values():
            rows = model.objects.suffered_in(self.campaign)
            for number, character in rows.values_list("given_by__number", "character__public_id"):
                found[number].append(character)
        return found

    @cached_property
    def _killed(self) -> dict[int, list[str]]:
        game, found = self.campaign.game, defaultdict(list)
        for change in Change.objects.filter(event__in=self.campaign.events.filter(killed=True)):
            character, field = parts.split(change.part)
            if character and field == parts.STATE and change.before:
                before, after = history.before_and_after(game, change)
                if game.is_dead(after) and not game.is_dead(before):
                    found[change.number].append(character)
        return found
