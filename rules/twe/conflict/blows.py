"""A won contest, and the two things that many ends do with it: threat and stagger."""

from pydantic import NonNegativeInt

from rules.core.model import Model
from rules.twe.conflict import facts
from rules.twe.effects import stop_continuous_actions
from rules.twe.hit import strike
from rules.twe.sheet import Character, Figure, Hit
from rules.twe.traits import Form


class Win(Model):
    target: str
    form: Form
    degrees: NonNegativeInt = 0
    from_hiding: bool = False
    harms_epic: bool = False
    own_action: bool = False
    """Whether it was won by acting, rather than by withstanding an action."""

    def hit(self, winner: Figure, blow: Hit) -> None:
        hit = blow.but(
            attacker=winner.id, ignores_boons=self.from_hiding, harms_epic=self.harms_epic
        )
        strike(winner.play, [winner.play[self.target]], hit)


def threat_of(character: Character, form: Form) -> Hit:
    amount, type_ = character.sheet.threat.of(form)
    return Hit(amount=amount, type=type_)


def threaten(winner: Figure, win: Win) -> None:
    win.hit(winner, threat_of(winner.character, win.form))


def stagger(target: Figure) -> None:
    target.tell(facts.STAGGERED)
    stop_continuous_actions(target)
