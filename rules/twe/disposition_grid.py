"""Every NPC's disposition toward every player character, held without a cell for each pair."""

from dataclasses import dataclass
from hashlib import blake2b

from rules.core.model import Model
from rules.core.sight import Sight
from rules.twe.sheet import Character, Disposition


class Attitude(Model):
    toward: str
    name: str
    disposition: Disposition


class Attitudes(Model):
    character: str
    name: str
    attitudes: list[Attitude]


class Stance(Model):
    """One NPC's dispositions."""

    character: str
    name: str
    usual: Disposition
    exceptions: dict[str, Disposition]


@dataclass(frozen=True)
class Row:
    stance: Stance
    party: dict[str, str]

    @property
    def attitudes(self) -> list[Attitude]:
        usual, exceptions = self.stance.usual, self.stance.exceptions
        return [
            Attitude(toward=each, name=name, disposition=exceptions.get(each, usual))
            for each, name in self.party.items()
        ]


class DispositionGrid(Model):
    party: dict[str, str]
    """The player characters' names, by id."""
    stances: list[Stance]

    @property
    def rows(self) -> list[Row]:
        return [Row(stance, self.party) for stance in self.stances]

    @property
    def columns(self) -> list[str]:
        return list(self.party.values())

    @property
    def version(self) -> str:
        """Changes whenever a cell does, which tells an open page to fetch the grid again."""
        return blake2b(self.model_dump_json().encode(), digest_size=6).hexdigest()

    def in_full(self) -> list[Attitudes]:
        return [
            Attitudes(character=row.stance.character, name=row.stance.name, attitudes=row.attitudes)
            for row in self.rows
        ]


def disposition_grid(known: list[Character], sight: Sight) -> DispositionGrid:
    """Of the NPCs whom the reader sees in full."""
    party = {each.id: sight.name(each.id) for each in known if each.is_player_character}
    stances = [
        Stance(
            character=each.id,
            name=sight.name(each.id),
            usual=usual,
            exceptions={
                toward: disposition
                for toward, disposition in sorted(each.sheet.dispositions.items())
                if toward in party and disposition != usual
            },
        )
        for each in known
        if (usual := each.sheet.disposition)
        and not each.sheet.gone
        and sight.level(each.id) == "full"
    ]
    return DispositionGrid(party=party, stances=stances)
