"""Field-by-field edits, checked against what the sender saw."""

from collections.abc import Mapping
from functools import reduce
from typing import Any, TypeVar

from rules.core.model import Model
from rules.core.refusals import Stale

M = TypeVar("M", bound=Model)


def given(edit: Model | dict[str, Any] | None) -> dict[str, Any]:
    """The fields that an edit gives a value, by dotted path."""
    fields: dict[str, Any] = {}
    for name, value in dict(edit or ()).items():
        if isinstance(value, Model | dict):
            fields |= {f"{name}.{path}": inner for path, inner in given(value).items()}
        elif value is not None:
            fields[name] = value
    return fields


def value_at(model: Model, path: str) -> Any:
    value: Any = model
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else getattr(value, name)
    return value


def with_changes(model: M, changes: Mapping[str, Any]) -> M:
    for path, value in changes.items():
        name, _, rest = path.partition(".")
        if rest and isinstance(group := getattr(model, name), dict):
            model = model.but(**{name: group | {rest: value}})
        else:
            model = model.but(**{name: with_changes(group, {rest: value}) if rest else value})
    return model


def real_changes(
    current: Model, wanted: Mapping[str, Any], seen: Mapping[str, Any]
) -> dict[str, Any]:
    """What the sender changed. A field that they left as they saw it keeps its stored value."""
    changes = {}
    for path, value in wanted.items():
        stored = value_at(current, path)
        if value == stored or (path in seen and value == seen[path]):
            continue
        if path in seen and seen[path] != stored:
            field = path.rpartition(".")[2]
            raise Stale("Somebody else changed “{field:words}” in the meantime.", field=field)
        changes[path] = value
    return changes


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    """Values by dotted path, as the body of a command has them."""
    body: dict[str, Any] = {}
    for path, value in values.items():
        *groups, name = path.split(".")
        reduce(lambda outer, group: outer.setdefault(group, {}), groups, body)[name] = value
    return body
