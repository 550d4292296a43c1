"""Which of a roll's terms are worth a place on its form."""

from collections.abc import Iterable

from rules.twe.sheet import Character, FormPlan

MARKS_BY_WOUND = {"cut_down": ("needs_speed",), "blinded": ("needs_senses", "needs_sight")}
MARKS = tuple(mark for marks in MARKS_BY_WOUND.values() for mark in marks)


def marks_that_matter(character: Character) -> list[str]:
    wounds = {each.key for each in character.wounds}
    return [mark for wound, marks in MARKS_BY_WOUND.items() if wound in wounds for mark in marks]


def plan_terms(form: FormPlan, rollers: Iterable[str]) -> None:
    """A mark is offered only if somebody who may take part is known to have its wound."""
    opponents = (
        [form.given["opponent"]] if "opponent" in form.given else form.characters["opponent"]
    )
    involved = (form.table.characters.get(each) for each in (*rollers, *opponents))
    known = [each for each in involved if each and form.sight.level(each.id) == "full"]
    form.leave_out(*set(MARKS) - {mark for each in known for mark in marks_that_matter(each)})
    if not any(each.sheet.is_mob for each in known):
        form.leave_out("without_numbers")
