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
    """With neither a name nor an amount there is no weapon, and a Strive deals the foe's threat."""
    amount: Annotated[Strength | None, OnForms(label="Deals", blank="Usual", hint="")] = None
    """Left out, it is 4, or 1 if it is epic."""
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
            form.first["weapon.type"] = "epic"

    def equip(self, who: Figure) -> None:
        name, type_ = self.weapon.name, self.weapon.type
        if name or self.weapon.amount:
            amount = self.weapon.amount or (1 if type_ == "epic" else USUAL_AMOUNT)
            AddBoon(
                character=who.id,
                name=name or "Attack",
                form=FORM_OF[type_],
                amount=amount,
                type=type_,
            ).resolve(who.play)
