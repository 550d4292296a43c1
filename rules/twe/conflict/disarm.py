"""Taking a boon from somebody."""

from rules.core.question import Answer, Asking, Option, Question
from rules.core.refusals import AgainstRules
from rules.core.sight import Sight
from rules.core.wording import Who
from rules.twe.boons import lose, takeable
from rules.twe.conflict import facts
from rules.twe.conflict.blows import Win
from rules.twe.effects import present
from rules.twe.sheet import Character, Figure, Table
from rules.twe.traits import Boon, Loss

FATES: dict[Loss, str] = {
    "destroyed": "It is destroyed.",
    "dropped": "It takes a major action to recover.",
    "denied": "It is denied for the scene.",
}


def disarm(winner: Figure, win: Win) -> None:
    target = winner.play[win.target]
    boons = takeable(target.character, win.form)
    if len(boons) == 1:
        lose(target, boons[0], _fate(boons[0]))
    elif boons:
        # A hidden character's boons are not for a player to read.
        chooser = None if target.profile.visibility == "hidden" else winner.id
        question = Disarm(win=win, boons=tuple(boon.id for boon in boons))
        winner.ask_of(chooser, question, waits=False)


def _fate(boon: Boon) -> Loss:
    if boon.form == "social":
        return "denied"
    return "destroyed" if boon.quality == "low" else "dropped"


class Disarm(Question):
    key = "disarm"
    doing = "choosing a boon to take"
    is_evident = True

    win: Win
    boons: tuple[str, ...]

    def options(self) -> tuple[str, ...]:
        return (*self.boons, "pass")

    def asking(self, table: Table, character: Character, sight: Sight) -> Asking:
        left = self._left(table)
        known = bool(left) and sight.level(self.win.target) != "hidden"
        options = dict.fromkeys(self.boons, Option("A boon", barred="It is out of reach."))
        for key, boon in left.items():
            options[key] = Option(boon.name, FATES[_fate(boon)]) if known else Option("A boon")
        return Asking(
            f"{sight.name(character.id)} disarms {sight.name(self.win.target)}. Of which boon?",
            {**options, "pass": Option("None")},
        )

    def answer(self, who: Figure, answer: Answer) -> None:
        if answer.option == "pass":
            who.tell(facts.PASSES)
        elif boon := self._left(who.play.table).get(answer.option):
            who.tell(facts.DISARMS, target=Who(self.win.target))
            lose(who.play[self.win.target], boon, _fate(boon))
        else:
            raise AgainstRules("That boon is out of reach now.")

    def _left(self, table: Table) -> dict[str, Boon]:
        target = present(table, self.win.target)
        boons = takeable(target, self.win.form) if target else []
        return {boon.id: boon for boon in boons if boon.id in self.boons}
