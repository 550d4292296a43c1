"""A won contest, and the two things that many ends do with it: threat and stagger."""

from pydantic import NonNegativeInt

from rules.core.model import Model
from rules.twe.conflict import facts
from rules.twe.effects import stop_continuous_actions
from rules.twe.hit import strike
from rules.twe.sheet import Figure, Hit
from rules.twe.traits import DamageType, Form


class Win(Model):
    target: str
    form: Form
    degrees: NonNegativeInt = 0
    from_hiding: bool = False
    harms_epic: bool = False
    own_action: bool = False
    """Whether it was won by acting, rather than by withstanding an action."""

    def hit(self, winner: Figure, amount: int, type_: DamageType, degrees: int = 0) -> None:
        hit = Hit(
            amount=amount,
            type=type_,
            attacker=winner.id,
            ignores_boons=self.from_hiding,
            harms_epic=self.harms_epic,
            degrees=degrees,
        )
        strike(winner.play, [winner.play[self.target]], hit)


def threaten(winner: Figure, win: Win) -> None:
    win.hit(winner, *winner.sheet.threat.of(win.form))


def stagger(target: Figure) -> None:
    target.tell(facts.STAGGERED)
    stop_continuous_actions(target)
