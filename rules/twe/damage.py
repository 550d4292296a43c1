"""The damage command."""

from typing import Literal

from rules.core.command import Command, Named, Targets
from rules.core.model import Amount
from rules.core.refusals import Invalid
from rules.twe.hit import strike
from rules.twe.sheet import DamageType, Hit, Play


class Damage(Command):
    """Hit one or more characters."""

    label = "Send the hit"
    for_players = True

    action: Literal["damage"] = "damage"
    targets: Targets
    amount: Amount
    type: DamageType
    attacker: Named | None = None
    """Their stamina tier changes the amount: might adds 1, fainting halves."""
    penetrating: bool = False
    """Skips armor and resistance."""
    elemental: bool = False
    """Penetrates, but elemental immunity cancels it. Bashing and lethal only."""
    ignores_armor: bool = False
    """For a fall and the like. Other resistance still counts."""

    def resolve(self, play: Play) -> None:
        if self.elemental and self.type not in ("bashing", "lethal"):
            raise Invalid("elemental: only bashing and lethal damage can be elemental")
        hit = Hit(
            amount=self.amount,
            type=self.type,
            attacker=self.attacker,
            penetrating=self.penetrating,
            elemental=self.elemental,
            ignores_armor=self.ignores_armor,
        )
        strike(play, [play[target] for target in self.targets], hit)
