"""A healer's two ways to treat fresh wounds, each with an allowance for the scene."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core.command import Command, Named, Subject
from rules.core.fields import OnForms
from rules.core.model import Amount
from rules.core.question import Answer, Asking, Option
from rules.core.refusals import AgainstRules
from rules.core.sight import Sight
from rules.core.wording import Who
from rules.wilder_world import facts
from rules.wilder_world.fight import has_fought, is_fighting
from rules.wilder_world.offers import Offer
from rules.wilder_world.sheet import MINOR, Character, Figure, FormPlan, Play, Sheet, Table
from rules.wilder_world.wounds import mend

Form = Literal["points", "people"]
_FORM = OnForms(
    label="Treating",
    options={"points": "By the wound", "people": "By the person"},
    meanings={"points": "As many as they can.", "people": "1 wound each."},
)
_AMOUNT = OnForms(label="Wounds at most", blank="All", hint="", when={"allowance": ("points",)})


def allowance(sheet: Sheet, form: Form) -> int:
    """What a healer has left this scene."""
    if form == "points":
        return max(0, sheet.treats_points - sheet.points_treated)
    return max(0, sheet.treats_people - len(sheet.people_treated))


def renew_allowances(who: Figure, *, after_fight: bool) -> None:
    """A scene's hazards and its fight are treated on one allowance, before or after it ends."""
    sheet = who.sheet
    who.set(
        points_treated=sheet.hazard_points_treated if after_fight else 0,
        people_treated=sheet.hazard_people_treated if after_fight else (),
        hazard_points_treated=0,
        hazard_people_treated=(),
    )


def _require_able(table: Table, healer: Character, patient: Character, form: Form) -> None:
    for each in (healer, patient):
        if each.sheet.dead:
            raise AgainstRules("{who} is dead.", who=each)
    if not healer.sheet.hp:
        raise AgainstRules("{who} has fallen, and can treat nobody.", who=healer)
    if is_fighting(table) or has_fought(healer) or has_fought(patient):
        raise AgainstRules("Treatment waits until the fight is over, when the scene ends.")
    if not allowance(healer.sheet, form):
        raise AgainstRules("{who} can treat no more {form} this scene.", who=healer, form=form)
    if form == "people" and patient.id in healer.sheet.people_treated:
        raise AgainstRules("{who} has had that treatment this scene.", who=patient)


def _require_fresh(table: Table, patient: Character) -> None:
    if not patient.sheet.fresh_in(table.scene):
        raise AgainstRules("{who} has no fresh wounds. Old ones need a long break.", who=patient)


def _present(table: Table, patient: str) -> Character:
    found = table.characters.get(patient)
    if found is None or found.profile.presence != "in_play":
        raise AgainstRules("The patient is not in the scene.")
    return found


def patients(table: Table, healer: Character, form: Form, sight: Sight) -> list[str]:
    """Whom a healer could treat now, as far as the reader knows."""
    if not (healer.sheet.can_fight and allowance(healer.sheet, form)) or is_fighting(table):
        return []
    barred = {each.work.get("patient") for each in healer.prompts}
    barred |= set(healer.sheet.people_treated) if form == "people" else set()

    def could_be(patient: Character) -> bool:
        level, sheet = sight.level(patient.id), patient.sheet
        if level == "hidden" or sheet.dead or patient.kind == MINOR or patient.id in barred:
            return False
        return level != "full" or bool(sheet.fresh_in(table.scene) and not has_fought(patient))

    return [] if has_fought(healer) else [each.id for each in table.in_play if could_be(each)]


def treat(healer: Figure, patient: Figure, form: Form, amount: int | None) -> None:
    table, sheet = healer.play.table, healer.sheet
    _require_able(table, healer.character, patient.character, form)
    _require_fresh(table, patient.character)
    most = allowance(sheet, form) if form == "points" else 1
    points = min(amount or most, most, patient.sheet.fresh_in(table.scene))
    from_hazards = patient.sheet.fresh_from_hazards
    patient.tell(facts.TREATED, by=healer, points=points)
    mend(patient, points)
    on_hazards = from_hazards - patient.sheet.fresh_from_hazards
    if form == "points":
        healer.set(
            points_treated=sheet.points_treated + points,
            hazard_points_treated=sheet.hazard_points_treated + on_hazards,
        )
    else:
        healer.set(people_treated=(*sheet.people_treated, patient.id))
        if on_hazards:
            healer.set(hazard_people_treated=(*sheet.hazard_people_treated, patient.id))


class Treat(Command):
    """Outside a fight, treat wounds from the scene of the last one, or from a hazard since."""

    label = "Treat"
    for_players = True

    action: Literal["treat"] = "treat"
    healer: Subject
    patient: Annotated[Named, OnForms(may_be_subject=True)]
    allowance: Annotated[Form, _FORM] = "points"
    """`points`: so many wound points a scene. `people`: so many people, 1 point each."""
    amount: Annotated[Amount | None, _AMOUNT] = Field(None, title="At most")
    """Wound points. Leave it empty for as many as can be treated."""

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        table, chosen = form.table, form.character("healer")
        healers = [chosen] if chosen else [table.characters[c] for c in form.characters["healer"]]
        forms = [way for way in get_args(Form) if form.given.get("allowance", way) == way]
        able = [
            (healer.id, way, patient)
            for healer in healers
            for way in forms
            for patient in patients(table, healer, way, form.sight)
        ]
        form.title, form.help = "Treat wounds", "Only fresh wounds, and never during a fight."
        form.characters["healer"] = list(dict.fromkeys(healer for healer, _, _ in able))
        form.characters["patient"] = list(dict.fromkeys(patient for _, _, patient in able))
        if ways := list(dict.fromkeys(way for _, way, _ in able)):
            form.offer("allowance", ways)
            form.first["allowance"] = ways[0]

    def resolve(self, play: Play) -> None:
        healer, patient = play[self.healer], play[self.patient]
        if play.sender.may_play(self.patient):
            treat(healer, patient, self.allowance, self.amount)
        else:
            self._offer(healer, patient)

    def _offer(self, healer: Figure, patient: Figure) -> None:
        """A player changes only their own characters, so the patient's side accepts it."""
        table = healer.play.table
        _require_able(table, healer.character, _present(table, patient.id), self.allowance)
        # Whether somebody whose numbers are secret has fresh wounds is a secret too.
        if patient.profile.visibility == "full":
            _require_fresh(table, patient.character)
        if any(each.work.get("patient") == patient.id for each in healer.prompts):
            raise AgainstRules("{who} has not yet answered the last offer.", who=patient)
        healer.tell(facts.OFFERS, patient=patient)
        offer = AcceptTreatment(patient=patient.id, form=self.allowance, amount=self.amount)
        healer.ask_of(patient.id, offer, waits=False)


class AcceptTreatment(Offer):
    key = "treatment"
    doing = "considering an offer of treatment"

    patient: str
    form: Form
    amount: int | None

    def options(self) -> tuple[str, ...]:
        return ("accept", "decline")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        accept = Option(
            "Accept", "Fresh wounds only.", barred=self._why_not(table, character, sight)
        )
        return Asking(
            f"{sight.name(character.id)} offers to treat {sight.name(self.patient)}.",
            {"accept": accept, "decline": Option("Decline")},
        )

    def _why_not(self, table: Table, healer: Character, sight: Sight) -> str:
        try:
            patient = _present(table, self.patient)
            _require_able(table, healer, patient, self.form)
            _require_fresh(table, patient)
        except AgainstRules as refusal:
            return refusal.worded(sight)
        return ""

    def answer(self, who: Figure, answer: Answer) -> None:
        if answer.option == "decline":
            who.tell(facts.DECLINED)
        else:
            _present(who.play.table, self.patient)
            treat(who, who.play[self.patient], self.form, self.amount)

    def tell_lapsed(self, who: Figure) -> None:
        who.tell(facts.TREATMENT_LAPSES, patient=Who(self.patient))
