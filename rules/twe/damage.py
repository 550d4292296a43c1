"""The damage command."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.command import Command, GmOnly, Named, Targets
from rules.core.fields import OnForms
from rules.core.model import Amount
from rules.core.refusals import Invalid
from rules.twe.hit import strike
from rules.twe.sheet import FormPlan, Hit, Play
from rules.twe.traits import CAN_BE_ELEMENTAL, DamageType


def require_sound(hit: Hit) -> None:
    if hit.elemental and hit.type not in CAN_BE_ELEMENTAL:
        raise Invalid.at("elemental", "only bashing and lethal damage can be elemental")


def plan_epic(form: FormPlan) -> None:
    if not any(each.sheet.is_epic for each in form.table.in_play):
        form.leave_out("harms_epic")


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
    elemental: Annotated[bool, OnForms(when={"type": CAN_BE_ELEMENTAL})] = False
    """Penetrates, but elemental immunity cancels it. Bashing and lethal only."""
    ignores_armor: bool = False
    """For a fall and the like. Other resistance still counts."""
    harms_epic: Annotated[bool, GmOnly] = Field(False, title="Harms epic characters")
    """They otherwise ignore all but epic damage."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        plan_epic(form)

    def resolve(self, play: Play) -> None:
        hit = Hit(
            amount=self.amount,
            type=self.type,
            attacker=self.attacker,
            penetrating=self.penetrating,
            elemental=self.elemental,
            ignores_armor=self.ignores_armor,
            harms_epic=self.harms_epic,
        )
        require_sound(hit)
        strike(play, [play[target] for target in self.targets], hit)
