"""What ends when a character leaves the scene."""

from rules.core.parts import strings_in
from rules.twe.conflict.call import leave_the_call
from rules.twe.conflict.limits import FOLLOWS_A_ROLL, REQUEST
from rules.twe.effects import part_from_effects
from rules.twe.sheet import Figure


def leave(who: Figure) -> None:
    play = who.play
    part_from_effects(who)
    leave_the_call(who)
    who.close(*who.prompts)
    for other in play.everyone:
        for prompt in other.prompts:
            if prompt.question in (REQUEST, *FOLLOWS_A_ROLL) and who.id in strings_in(prompt.work):
                other.close(prompt)
