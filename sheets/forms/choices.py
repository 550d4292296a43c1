"""What a form is given to offer and to show. `seeing` decides what that is for a seat."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

Options = list[tuple[str, str]]


@dataclass(frozen=True)
class Choices:
    is_gm: bool
    stored: Mapping[str, Any] | None = None
    """For a command that edits stored fields, the values that those have now."""
    may_enter_dice: bool = False
    characters: Options = field(default_factory=list)
    players: Options = field(default_factory=list)
    injuries: Options = field(default_factory=list)
