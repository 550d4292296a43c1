"""A model's fields, flattened from its JSON Schema, and how a page words and shows each."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any

from pydantic import GetJsonSchemaHandler

from rules.core.model import Model

Json = dict[str, Any]
WORDS = {"pc": "Player character", "npc": "NPC", "minor_npc": "Minor NPC", "gm": "GM"}
MOST_REMEMBERED = 4096
"""Of the models that have been read. A designed game makes new ones whenever it is changed."""


@dataclass(frozen=True, eq=False)
class OnForms:
    """In `Annotated`, what a form needs beyond a field's type, title and docstring."""

    label: str = ""
    """In place of its title."""
    hint: str | None = None
    """In place of its docstring, which is written for the API."""
    options: Mapping[str, str] = field(default_factory=dict)
    """The label of each option whose key does not read well."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """A sentence for each option."""
    blank: str = ""
    """What leaving it empty means."""
    folded: bool = False
    """Whether it is rarely needed, and waits under "More"."""
    when: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """It applies only while another field has one of these values."""
    kinds: Sequence[str] = ()
    """The kinds of character that have it, if not all do."""
    may_be_subject: bool = False
    """For a `Named` character: whether it can be the one who acts."""
    called: str = ""
    """Its name in a sentence. On a group, `{}` stands for each member's."""
    is_designed: bool = False
    """Whether the table has named it, or its options, so that people type those and no keys."""

    def is_for(self, kind: str | None) -> bool:
        return kind is None or not self.kinds or kind in self.kinds

    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> Json:
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        plain = {each.name: getattr(PLAIN, each.name) for each in fields(self)}
        said = {name: value for name, value in given.items() if value != plain[name]}
        return {**handler(core), "x-form": said}


PLAIN = OnForms()
Folded = OnForms(folded=True)


@dataclass(frozen=True)
class Declared:
    path: str
    label: str
    help: str
    type: str
    """The JSON type of its value, or of each value if it takes `many`."""
    input: str
    """`character`, `seat`, `injury`, `pick`, `prose` or nothing."""
    options: tuple[Any, ...]
    many: bool
    nullable: bool
    required: bool
    gm_only: bool
    default: Any
    schema: Json
    form: OnForms = PLAIN
    """Its own, and what its group passes on."""
    called: str = ""
    """Its name in a sentence, such as "lethal resistance"."""
    group: str = ""
    """The label of the group that it is in."""

    @property
    def input_name(self) -> str:
        """An input named `form` would shadow its form's own property, which htmx reads."""
        return "form_" if self.path == "form" else self.path

    def word_for(self, option: object) -> str:
        return self.form.options.get(str(option)) or word_for(option)


def word_for(option: object) -> str:
    if isinstance(option, bool):
        return "Yes" if option else "No"
    return WORDS.get(str(option)) or str(option).replace("_", " ").capitalize()


def in_a_sentence(label: str) -> str:
    """Without its first capital, unless that belongs to a name such as "HP" or "Armor Quality"."""
    is_a_name = re.match(r"\w[A-Z]|\w+( [A-Z][a-z]+)+$", label) and not label.startswith("The ")
    return label if is_a_name else label[:1].lower() + label[1:]


@lru_cache(maxsize=MOST_REMEMBERED)
def declared_fields(model: type[Model]) -> dict[str, Declared]:
    schema = model.model_json_schema()
    return {each.path: each for each in _fields(schema, schema.get("$defs", {}), _Group())}


@dataclass(frozen=True)
class _Group:
    prefix: str = ""
    label: str = ""
    is_required: bool = True
    passed_on: Json = field(default_factory=dict)
    called: str = "{}"


def _fields(parent: Json, models: Json, group: _Group) -> Iterator[Declared]:
    for name, raw in parent["properties"].items():
        schema, nullable = _plain(raw, models)
        required = group.is_required and name in parent.get("required", ())
        said = group.passed_on | schema.get("x-form", {})
        form, title = OnForms(**said), _label(name, raw.get("title"))
        if "properties" in schema:
            passed_on = {key: said[key] for key in said.keys() & {"folded", "when", "kinds"}}
            inner = _Group(
                f"{group.prefix}{name}.",
                form.label or title,
                required,
                passed_on,
                form.called or "{}",
            )
            yield from _fields(schema, models, inner)
            continue
        if schema.get("type") == "object":
            # Any keys will do, so it has no fields to show.
            continue
        many = schema.get("type") == "array"
        value = _plain(schema.get("items", {}), models)[0] if many else schema
        yield Declared(
            path=group.prefix + name,
            label=title,
            help=raw.get("description", ""),
            type=value.get("type", "string"),
            input=value.get("x-input", ""),
            options=tuple(value.get("enum", [value["const"]] if "const" in value else ())),
            many=many,
            nullable=nullable,
            required=required,
            gm_only=raw.get("x-gm", False),
            default=raw.get("default"),
            schema=value,
            form=form,
            called=form.called or group.called.format(in_a_sentence(form.label or title)),
            group=group.label,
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
