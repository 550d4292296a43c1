"""A healer's two ways to treat fresh wounds, each with an allowance for the scene."""

from typing import Literal

from pydantic import Field

from rules.core.command import Command, Named, Subject
from rules.core.model import Amount
from rules.core.question import Answer, Asking, Option, Question
from rules.core.refusals import AgainstRules
from rules.core.sight import Sight
from rules.wilder_world import facts
from rules.wilder_world.damage import require_alive
from rules.wilder_world.sheet import Character, Figure, Play, Sheet, Table
from rules.wilder_world.wounds import mend

Form = Literal["points", "people"]


def allowance(sheet: Sheet, form: Form) -> int:
    """What a healer has left this scene."""
    if form == "points":
        return max(0, sheet.treats_points - sheet.points_treated)
    return max(0, sheet.treats_people - len(sheet.people_treated))


def _most_for(healer: Figure, patient: Figure, form: Form) -> int:
    require_alive(healer)
    require_alive(patient)
    left = allowance(healer.sheet, form)
    if not left:
        raise AgainstRules("{who} can treat no more {form} this scene.", who=healer, form=form)
    if form == "people" and patient.id in healer.sheet.people_treated:
        raise AgainstRules("{who} has had that treatment this scene.", who=patient)
    return left if form == "points" else 1


def treat(healer: Figure, patient: Figure, form: Form, amount: int | None) -> None:
    most = _most_for(healer, patient, form)
    points = min(amount or most, most, patient.sheet.fresh_in(healer.play.scene))
    if not points:
        raise AgainstRules("{who} has no fresh wounds. Old ones need a long break.", who=patient)
    if form == "points":
        healer.set(points_treated=healer.sheet.points_treated + points)
    else:
        healer.set(people_treated=(*healer.sheet.people_treated, patient.id))
    patient.tell(facts.TREATED, by=healer, points=points)
    mend(patient, points)


class Treat(Command):
    """Treat wounds from the fight just ended, or from a hazard since."""

    label = "Treat"
    for_players = True

    action: Literal["treat"] = "treat"
    healer: Subject
    patient: Named
    allowance: Form = "points"
    """`points`: so many wound points a scene. `people`: so many people, 1 point each."""
    amount: Amount | None = Field(None, title="At most")
    """Wound points. Leave it empty for as many as can be treated."""

    def resolve(self, play: Play) -> None:
        healer, patient = play[self.healer], play[self.patient]
        if play.sender.may_play(self.patient):
            treat(healer, patient, self.allowance, self.amount)
            return
        # A player changes only their own characters, so the patient's side accepts it.
        _most_for(healer, patient, self.allowance)
        healer.tell(facts.OFFERS, patient=patient)
        offer = AcceptTreatment(patient=patient.id, form=self.allowance, amount=self.amount)
        healer.ask_of(patient.id, offer, waits=False)


class AcceptTreatment(Question):
    key = "treatment"

    patient: str
    form: Form
    amount: int | None

    def options(self) -> tuple[str, ...]:
        return ("accept", "decline")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        return Asking(
            f"{sight.name(character.id)} offers to treat {sight.name(self.patient)}.",
            {"accept": Option("Accept", "Fresh wounds only."), "decline": Option("Decline")},
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        present = {each.id: each for each in who.play.in_play}
        if answer.option == "decline":
            who.tell(facts.DECLINED)
        elif self.patient in present:
            treat(who, present[self.patient], self.form, self.amount)
        else:
            raise AgainstRules("The patient is not in the scene. Decline the offer.")
