"""Every question in this game is an offer, which can lapse unanswered, but never unsaid."""

from rules.core.question import Question
from rules.wilder_world.sheet import Figure


class Offer(Question):
    def tell_lapsed(self, who: Figure) -> None:
        raise NotImplementedError


def lapse_offers(who: Figure) -> None:
    for prompt in who.prompts:
        if isinstance(offer := who.play.game.question(prompt), Offer):
            offer.tell_lapsed(who)
    who.close(*who.prompts)
