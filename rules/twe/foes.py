"""Adding a foe with its weapon."""

from typing import Annotated

from rules.core.fields import OnForms
from rules.core.foes import AddFoe
from rules.core.model import Label, Model
from rules.core.table import PLAYER_CHARACTER
from rules.twe.conflict.kit import USUAL_AMOUNT, AddBoon
from rules.twe.editing import LEADING, SheetEdit
from rules.twe.sheet import Figure, FormPlan, Kind
from rules.twe.traits import FORM_OF, DamageType, Strength


class Weapon(Model):
    name: Annotated[Label, OnForms(label="Weapon", blank="Unarmed", hint="")] = ""
    """Without one there is no weapon, and a Strive deals the foe's threat."""
    amount: Annotated[Strength, OnForms(label="Deals")] = USUAL_AMOUNT
    type: DamageType = "lethal"


class AddArmedFoe(AddFoe[Kind, SheetEdit]):
    """Add a foe, or several alike. They are numbered, and hidden unless you say otherwise."""

    weapon: Weapon = Weapon()
    """It becomes a readied boon."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        super().plan(form)
        if form.kind == PLAYER_CHARACTER:
            form.leave_out("weapon")
            return
        # A mob's members say how many there are, and an epic foe seldom has a twin.
        numbers = [f"sheet.{each}" for each in LEADING[str(form.kind)]]
        leading = ["count", *numbers] if form.kind == "npc" else numbers
        form.in_view = ("name", *leading[:3], "weapon", "visibility")
        if form.kind == "epic":
            form.labels["sheet.resolve"] = "Hard points"
            form.first |= {"weapon.amount": 1, "weapon.type": "epic"}

    def equip(self, who: Figure) -> None:
        if (weapon := self.weapon).name:
            boon = AddBoon(character=who.id, form=FORM_OF[weapon.type], **dict(weapon))
            boon.resolve(who.play)
