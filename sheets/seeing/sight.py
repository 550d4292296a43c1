"""How much of each character one seat may see."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from django.db.models import Case, F, Value, When

from rules.core.sender import Sender
from rules.core.sight import Visibility
from rules.core.table import PLAYER_CHARACTER, Character, Prompt
from sheets.models import Campaign, Seat
from sheets.storage.board import Board

STRICTNESS = ("full", "condition", "hidden")


def stricter(one: Visibility, other: Visibility) -> Visibility:
    return max(one, other, key=STRICTNESS.index)


class Identity(NamedTuple):
    name: str
    kind: str
    owner: str | None
    visibility: Any


NOBODY = Identity("someone", "", None, "hidden")
# Undoing a character is how a GM takes back a mistaken reveal, and it cannot be edited after.
VISIBILITY = Case(When(is_removed=True, then=Value("hidden")), default=F("visibility"))


class Cast(dict[str, Identity]):
    """The name, owner and visibility that each character has now. It fetches those it lacks."""

    def __init__(self, campaign: Campaign, characters: Iterable[Character[Any]] = ()) -> None:
        self.campaign = campaign
        for each in characters:
            profile = each.profile
            self[each.id] = Identity(profile.name, each.kind, profile.owner, profile.visibility)

    def fetch(self, characters: Iterable[str]) -> None:
        if missing := set(characters) - self.keys():
            rows = self.campaign.characters.filter(public_id__in=missing).values_list(
                "public_id", "name", "kind", "owner__public_id", VISIBILITY
            )
            self.update(dict.fromkeys(missing, NOBODY))
            self.update({id_: Identity(*identity) for id_, *identity in rows})

    def __missing__(self, character: str) -> Identity:
        self.fetch([character])
        return self[character]


@dataclass(frozen=True)
class SeatSight:
    seat: Seat
    cast: Cast
    then: Mapping[str, Visibility] = field(default_factory=dict)
    """When reading the past, each character's visibility at that time."""

    @classmethod
    def at(cls, board: Board, seat: Seat) -> Self:
        return cls(seat, Cast(board.campaign, board.table.characters.values()))

    def looking_back(self, then: Mapping[str, Visibility]) -> Self:
        return replace(self, then=then)

    @property
    def is_gm(self) -> bool:
        return self.seat.is_gm

    def owns(self, character: str) -> bool:
        return self.cast[character].owner == self.seat.public_id

    def plays(self, character: str) -> bool:
        """Whether the seat may act for the character."""
        return self.is_gm or (
            self.owns(character) and self.cast[character].kind == PLAYER_CHARACTER
        )

    def level(self, character: str) -> Visibility:
        if self.is_gm or self.owns(character):
            return "full"
        return stricter(self.cast[character].visibility, self.then.get(character, "full"))

    def knows(self, character: str) -> bool:
        return self.level(character) != "hidden"

    def name(self, character: str) -> str:
        return self.cast[character].name if self.knows(character) else "someone"

    def answers(self, character: str, prompt: Prompt) -> bool:
        if self.is_gm:
            return True
        return self.knows(character) and bool(prompt.answerer and self.plays(prompt.answerer))

    def sender(self) -> Sender:
        return Sender(
            is_gm=self.is_gm,
            seat=self.seat.public_id,
            plays=frozenset(filter(self.plays, self.cast)),
            knows=frozenset(filter(self.knows, self.cast)),
        )
