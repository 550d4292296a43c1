"""What a form is given to offer and to show. `seeing` decides what that is for a seat."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

Options = list[tuple[str, str]]


@dataclass(frozen=True)
class Choices:
    """From `characters` on, these are the fields of the command's `FormPlan`."""

    is_gm: bool
    may_enter_dice: bool = False
    players: Options = field(default_factory=list)
    injuries: Options = field(default_factory=list)
    characters: Mapping[str, Options] = field(default_factory=dict)
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    picks: Mapping[str, Options] = field(default_factory=dict)
    suggestions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    starters: Mapping[str, Sequence[str]] = field(default_factory=dict)
    left_out: Set[str] = frozenset()
    in_view: Sequence[str] | None = None
    first: Mapping[str, Any] = field(default_factory=dict)
    stored: Mapping[str, Any] | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    hints: Mapping[str, str] = field(default_factory=dict)
    removal: str = ""
    kind: str | None = None
    title: str = ""
    help: str | None = None
