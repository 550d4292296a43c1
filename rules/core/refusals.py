"""The ways a command is turned down. A refusal changes nothing."""

from typing import Any, ClassVar

from rules.core.sight import Sight
from rules.core.wording import fill, sort_out


class Refusal(Exception):
    """`sentence` is a template. Characters and users' text go in `blanks`, never into it."""

    code: ClassVar[str]

    def __init__(self, sentence: str, /, **blanks: Any) -> None:
        self.sentence = sentence
        self.named, self.values = sort_out(blanks)
        super().__init__(self.worded(None))

    def worded(self, sight: Sight | None) -> str:
        return fill(self.sentence, self.named, self.values, sight)

    def address(self, sight: Sight) -> None:
        """Word `str(self)` for the seat that will read it."""
        self.args = (self.worded(sight),)


class Invalid(Refusal):
    """Malformed. The sentence starts with the field's name."""

    code = "invalid"


class NotAllowed(Refusal):
    code = "not_allowed"


class NotFound(Refusal):
    """Also for what the sender may not know of."""

    code = "not_found"


class Stale(Refusal):
    code = "stale"


class Waiting(Refusal):
    code = "waiting"


class AgainstRules(Refusal):
    code = "against_rules"
