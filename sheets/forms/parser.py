"""Turns a posted form into the JSON that the API would have been sent, so both are judged alike."""

import re
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from django.http import QueryDict

from rules.core.command import Command
from rules.core.games import Game
from sheets.forms.schema import Declared, declared_fields

OMIT = object()
TRUTH = {"true": True, "on": True, "false": False}


def read_command(game: Game, posted: QueryDict, leave_out: Sequence[str] = ()) -> Command:
    """Names that start with `_` belong to the page. Of a repeated name, the last value counts."""
    declared = declared_fields(game.command_for(posted.get("action")))
    flat = {}
    for name, texts in posted.lists():
        name = name.removesuffix("_")
        if not name.startswith("_") and name not in ("csrfmiddlewaretoken", *leave_out):
            flat[name] = _value(declared[name], texts) if name in declared else texts[-1]
    return game.parse(_nested(flat) | {"id": command_id(posted)})


def command_id(posted: QueryDict) -> str:
    # Scripts mint `_press` for each press. Without them the CSRF token serves: it is masked
    # afresh for every page, so the same form sent twice from one page is applied once.
    return blake2b(posted.urlencode().encode(), digest_size=12).hexdigest()


def _value(field: Declared, texts: list[str]) -> Any:
    if field.many:
        if field.type == "integer":
            texts = re.split(r"[\s,+]+", " ".join(texts))
        elif not field.options and not field.input:
            texts = [each.strip() for text in texts for each in text.split(",")]
        values = [_typed(field, text) for text in texts if text]
        return OMIT if not values and field.path == "dice" else values
    text = texts[-1]
    is_text = field.type == "string" and not field.options and field.input in ("", "prose")
    if text or is_text:
        return _typed(field, text)
    return None if field.nullable else OMIT


def _typed(field: Declared, text: str) -> Any:
    """Text that does not convert is passed on, for the command to refuse by the field's name."""
    if field.type == "integer" and re.fullmatch(r"\s*[+-]?[0-9]{1,18}\s*", text):
        return int(text)
    return TRUTH.get(text, text) if field.type == "boolean" else text


def _nested(flat: dict[str, Any]) -> dict[str, Any]:
    body: dict[str, Any] = {}
    groups: dict[str, dict[str, Any]] = {}
    for path, value in flat.items():
        name, _, rest = path.partition(".")
        if value is OMIT:
            continue
        if rest and path.count(".") < 5:
            groups.setdefault(name, {})[rest] = value
        else:
            body[path] = value
    for name, group in groups.items():
        # A group left wholly blank was not given. In `from`, a blank is what the sender saw.
        if name == "from" or any(value is not None for value in group.values()):
            body[name] = _nested(group)
    return body
