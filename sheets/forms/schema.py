"""A command's fields, flattened from its JSON Schema into what a form needs to know."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules.core.model import Model

Json = dict[str, Any]


@dataclass(frozen=True)
class Declared:
    path: str
    label: str
    help: str
    type: str
    """The JSON type of its value, or of each value if it takes `many`."""
    input: str
    """`character`, `seat`, `injury`, `prose` or nothing."""
    options: tuple[Any, ...]
    many: bool
    nullable: bool
    required: bool
    gm_only: bool
    default: Any
    schema: Json

    @property
    def input_name(self) -> str:
        """An input named `form` would shadow its form's own property, which htmx reads."""
        return "form_" if self.path == "form" else self.path


@cache
def declared_fields(model: type[Model]) -> dict[str, Declared]:
    schema = model.model_json_schema()
    return {each.path: each for each in _fields(schema, schema.get("$defs", {}), "", True)}


def _fields(parent: Json, models: Json, prefix: str, is_required: bool) -> Iterator[Declared]:
    for name, raw in parent["properties"].items():
        schema, nullable = _plain(raw, models)
        required = is_required and name in parent.get("required", ())
        if "properties" in schema:
            yield from _fields(schema, models, f"{prefix}{name}.", required)
            continue
        many = schema.get("type") == "array"
        value = _plain(schema.get("items", {}), models)[0] if many else schema
        yield Declared(
            path=prefix + name,
            label=_label(name, raw.get("title")),
            help=raw.get("description", "").replace("`", ""),
            type=value.get("type", "string"),
            input=value.get("x-input", ""),
            options=tuple(value.get("enum", [value["const"]] if "const" in value else ())),
            many=many,
            nullable=nullable,
            required=required,
            gm_only=raw.get("x-gm", False),
            default=raw.get("default"),
            schema=value,
        )


def _plain(schema: Json, models: Json) -> tuple[Json, bool]:
    """Without references or `| None`, and whether there was a `| None`."""
    choices = [each for each in schema.get("anyOf", ()) if each.get("type") != "null"]
    nullable = len(choices) < len(schema.get("anyOf", ()))
    if choices:
        schema = choices[0] | schema
    if "$ref" in schema:
        schema = models[schema["$ref"].rpartition("/")[2]] | schema
    return schema, nullable


def _label(name: str, title: str | None) -> str:
    words = name.replace("_", " ")
    return words.capitalize() if title in (None, words.title()) else str(title)
