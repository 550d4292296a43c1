"""The game's own rolls, with a character's numbers and a named outcome."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.core.command import Subject
from rules.core.design.formulas import with_numbers
from rules.core.design.model import Check, Design
from rules.core.extras import facts
from rules.core.extras.items import MOST_MODIFIER
from rules.core.extras.rolls import Throwing
from rules.core.extras.tags import count_modifiers, modifiers
from rules.core.fields import OnForms
from rules.core.model import Key
from rules.core.notation import Expression, Term
from rules.core.refusals import AgainstRules
from rules.core.wording import isolated
from rules.custom.sheet import FormPlan, Play, Sheet, chosen

Modifier = Annotated[int, Field(ge=-MOST_MODIFIER, le=MOST_MODIFIER), OnForms(hint="")]


def dice_for(design: Design, sheet: Sheet, check: Check) -> Expression:
    return with_numbers(check.expression, {n.name: sheet.value_of(n) for n in design.numbers})


class RollCheck(Throwing):
    """Make one of the game's rolls. The modifiers of tags are added to its total."""

    label = "Roll"

    action: Literal["roll_check"] = "roll_check"
    character: Annotated[Subject, OnForms(label="For")]
    check: Key
    """Its key or its name."""
    modifier: Modifier = 0

    @classmethod
    def plan(cls, form: FormPlan) -> None:
        form.help, form.in_view = "", ("character", "check", "modifier", "secret", "dice")

    def resolve(self, play: Play) -> None:
        who, design = play[self.character], play.house_rules.design
        check = chosen(design.checks, self.check, "check")
        if who.sheet.dead:
            raise AgainstRules("{who} is dead.", who=who)
        dice = dice_for(design, who.sheet, check)
        if self.modifier:
            dice = Expression(
                (*dice.terms, Term(-1 if self.modifier < 0 else 1, abs(self.modifier)))
            )
        what = f"{isolated(check.name)} ({dice})"
        rolled = self.throw(play, dice, what)
        total = rolled.total + sum(tag.modifier for tag in modifiers(who.character))
        self.tell(play, facts.DICE, replace(rolled, total=total), _result(check, total), what=what)
        if not self.secret:
            count_modifiers(who)


def _result(check: Check, total: int) -> str:
    band = check.band_for(total)
    if band is None:
        return str(total)
    meaning = band.meaning and f" ({isolated(band.meaning.removesuffix('.'))})"
    return f"{total}, {isolated(band.name)}{meaning}"
