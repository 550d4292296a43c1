"""Answering a prompt, with room for the GM to choose an option that is greyed out."""

from rules.core.question import Answer
from rules.twe.conflict.limits import Overrule


class RulingAnswer(Answer):
    """Answer an open prompt."""

    overrule: Overrule = False


def overrules(answer: Answer) -> bool:
    return isinstance(answer, RulingAnswer) and answer.overrule
