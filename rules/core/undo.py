"""The undo command. It works on stored history, so the caller resolves it, not a game."""

from typing import Literal

from rules.core.command import Command, Named
from rules.core.model import EventNumber


class Undo(Command):
    """Put back what an event changed, along with the answers to the prompts that it opened."""

    label = "Undo"
    prepares = True
    for_players = True

    action: Literal["undo"] = "undo"
    event: EventNumber
    character: Named | None = None
    """Undo it for this target only."""
    cascade: bool = False
    """Also undo the later events that block it."""
