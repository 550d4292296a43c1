"""Tells open pages that a campaign has changed. It carries no state: they read that afresh."""

from collections.abc import Callable

from django.db import transaction

listeners: list[Callable[[int | None], None]] = []
"""Each is called, on any thread, with the key of a changed campaign, or None if any may have."""


def announce(campaign: int) -> None:
    """Call this inside the transaction that makes the change."""
    transaction.on_commit(lambda: deliver(campaign))


def deliver(campaign: int | None) -> None:
    for listener in listeners:
        listener(campaign)
