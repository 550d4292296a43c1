"""What a game session came to for each character, counting only what the seat saw."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Q, TextField
from django.db.models.functions import Cast as CastTo

from rules.core import parts
from rules.core.phrases import DAMAGED, FALLS
from rules.core.table import PLAYER_CHARACTER
from sheets.models import GameSession
from sheets.models.injury import HARMS
from sheets.seeing.life import saw_in_full
from sheets.seeing.sight import SeatSight


@dataclass
class Tally:
    id: str = ""
    name: str = ""
    dealt: int = 0
    """To those whose numbers the seat saw: the points that a foe lost would give away its armor."""
    taken: int | None = None
    """None if the seat does not see their numbers."""
    falls: int = 0
    injuries: list[str] = field(default_factory=list)


def summarize(sight: SeatSight, session: GameSession) -> list[Tally]:
    """Player characters first."""
    tallies: dict[str, Tally] = defaultdict(Tally)
    _count_blows(sight, session, tallies)
    _count_injuries(sight, session, tallies)
    for character, tally in tallies.items():
        tally.id, tally.name = character, sight.name(character)
        if sight.level(character) == "full":
            tally.taken = tally.taken or 0
    return sorted(
        tallies.values(), key=lambda t: (sight.cast[t.id].kind != PLAYER_CHARACTER, t.name.lower())
    )


def _count_blows(sight: SeatSight, session: GameSession, tallies: dict[str, Tally]) -> None:
    campaign = sight.cast.campaign
    events = campaign.events.filter(session.events).alias(told=CastTo("facts", TextField()))
    events = events.filter(Q(told__contains=DAMAGED.key) | Q(told__contains=FALLS.key))
    rows = events.values_list("facts", "version", "cast", "undone")
    for facts, version, cast, undone in rows.iterator(chunk_size=1000):
        if undone and undone["whole"]:
            continue
        spared = {parts.split(part)[0] for part in undone["parts"]} if undone else ()
        then = sight.looking_back(cast)
        for fact in parts.read_facts(campaign.game, facts, version):
            who, by = fact.named.get("who", ""), fact.named.get("by")
            if fact.key == FALLS.key and who not in spared and then.knows(who):
                tallies[who].falls += 1
            elif fact.key == DAMAGED.key and who not in spared and then.level(who) == "full":
                tallies[who].taken = (tallies[who].taken or 0) + fact.values["points"]
                if by and by != who and then.knows(by):
                    tallies[by].dealt += fact.values["points"]


def _count_injuries(sight: SeatSight, session: GameSession, tallies: dict[str, Tally]) -> None:
    campaign = sight.cast.campaign
    last = campaign.latest_event if session.last_event is None else session.last_event
    for model in HARMS.values():
        rows = model.objects.filter(
            character__campaign=campaign,
            given_by__number__range=(session.first_event, last),
            is_undone=False,
        )
        for row in rows.select_related("character", "given_by").order_by("pk"):
            if saw_in_full(sight, row.character.public_id, row.given_by):
                tallies[row.character.public_id].injuries.append(
                    campaign.game.injury(row.injury).name
                )
