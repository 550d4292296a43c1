"""The only code that writes game state."""

from sheets.play.campaigns import start_campaign, start_sample
from sheets.play.commands import Receipt, preview, submit

__all__ = ["Receipt", "preview", "start_campaign", "start_sample", "submit"]
