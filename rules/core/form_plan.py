"""What one command's form should offer one sender at this moment."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic

from rules.core.sender import Sender
from rules.core.sight import Sight
from rules.core.table import Character, H, S, Table

if TYPE_CHECKING:
    from rules.core.ruleset import Ruleset


@dataclass
class FormPlan(Generic[S, H]):
    """A command's `plan` narrows it. A path also stands for every field in its group."""

    game: "Ruleset[S, H]"
    table: Table[S, H]
    sight: Sight
    sender: Sender
    given: Mapping[str, str]
    """The values that the link to the form fixed or suggested."""
    characters: dict[str, list[str]] = field(default_factory=dict)
    """By field, the characters on offer."""
    options: dict[str, list[str]] = field(default_factory=dict)
    """By field, the options on offer, where not all are."""
    picks: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    """By field, the value and the label of each option that only the table knows of."""
    suggestions: dict[str, list[str]] = field(default_factory=dict)
    """By field of text, what it offers while it is being typed."""
    starters: dict[str, list[str]] = field(default_factory=dict)
    """By field, values that each open the form again as `given`, for the plan to build on."""
    left_out: set[str] = field(default_factory=set)
    in_view: tuple[str, ...] | None = None
    """The fields to show first, in order. The others fold away."""
    first: dict[str, Any] = field(default_factory=dict)
    """Values to start on, in place of the declared defaults."""
    stored: dict[str, Any] | None = None
    """The values that the form edits. Those that the sender leaves alone change nothing."""
    labels: dict[str, str] = field(default_factory=dict)
    hints: dict[str, str] = field(default_factory=dict)
    kind: str | None = None
    """The kind of character that the form is about."""
    title: str = ""
    removal: str = "Remove it"
    """What the button for the command's `removed_by` says."""
    help: str | None = None
    """In place of the command's docstring."""

    def character(self, path: str) -> Character[S] | None:
        """Whom the link gave for a field, if the sender sees them in full."""
        found = self.table.characters.get(self.given.get(path, ""))
        return found if found and self.sight.level(found.id) == "full" else None

    def leave_out(self, *paths: str) -> None:
        self.left_out.update(paths)

    def offer(self, path: str, options: Iterable[str]) -> None:
        self.options[path] = list(options)

    def offer_those(self, path: str, are_fit: Callable[[Character[S]], object]) -> None:
        """Anybody whose numbers are secret stays on offer, as leaving them out would tell."""
        self.characters[path] = [
            each
            for each in self.characters[path]
            if self.sight.level(each) != "full" or are_fit(self.table.characters[each])
        ]

    @property
    def may_set_numbers(self) -> bool:
        return self.sender.is_gm or self.table.house_rules.player_edits == "free"

    @property
    def may_enter_results(self) -> bool:
        return self.sender.is_gm or self.table.house_rules.player_dice == "any"
