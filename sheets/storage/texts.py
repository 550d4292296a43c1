"""Writes words into a row without overwriting what somebody else has written meanwhile."""

from collections.abc import Mapping

from django.db.models import Model

from rules.core.refusals import Stale


def merge_texts(row: Model, wanted: Mapping[str, str], seen: Mapping[str, str]) -> None:
    """`seen` has what the writer saw. The caller holds the lock, and saves the row."""
    for field, text in wanted.items():
        stored = getattr(row, field)
        if text in (stored, seen.get(field)):
            continue
        if seen.get(field, stored) != stored:
            raise Stale("The {field} was changed elsewhere in the meantime.", field=field)
        setattr(row, field, text)
