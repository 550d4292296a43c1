"""The interface of a game that reads its rules from a design, and the change of that design."""

from abc import abstractmethod
from collections.abc import Mapping
from hashlib import blake2b
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import AfterValidator

from rules.core import phrases
from rules.core.design.model import Design
from rules.core.design.soundness import require_sound
from rules.core.design.words import differences
from rules.core.play import Play
from rules.core.ruleset import Ruleset
from rules.core.table import Character, HouseRules, S
from rules.core.wording import isolated

MOST_TOLD = 6
"""Of the changes. More would bury the log."""
Sound = Annotated[Design, AfterValidator(lambda design: require_sound(design, "design"))]


class DesignedRules(HouseRules):
    """The design is among the house rules, so that every past sheet is read by its own."""

    design: Sound


D = TypeVar("D", bound=DesignedRules)


class DesignedRuleset(Ruleset[S, D], Generic[S, D]):
    designs: ClassVar[Mapping[str, tuple[Design, str]]]
    """By key, each starter and a few words about it."""

    @abstractmethod
    def consequences(self, character: Character[S], old: Design, new: Design) -> list[str]:
        """What a change of design would do to a character. Each follows their name."""


def fingerprint(design: Design) -> str:
    return blake2b(design.model_dump_json().encode(), digest_size=8).hexdigest()


def redesign(play: Play[Any, Any], design: Design) -> bool:
    """Whether it differs. No character is changed, so undoing it gives them all that they had."""
    changes = differences(play.house_rules.design, design)
    if changes:
        play.house_rules = play.house_rules.but(design=design)
        whole = f"The table now plays {isolated(design.name)}. The help, under ?, says how"
        play.tell(phrases.REDESIGNED, changes=whole if changes[MOST_TOLD:] else ". ".join(changes))
        play.game.after_house_rules(play)
    return bool(changes)
