"""Builds the form for a command from a short query, such as `action=heal&targets=<id>`.

action       the command
_fields      the fields to show, comma-separated; a prefix takes a whole group. Default: all
_title       the heading and the button's text, in place of the command's label
<field>      its value: hidden and fixed, unless `_fields` lists it
_<field>     its first value, which can be changed
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from django.http import QueryDict

from rules.core.command import Command
from rules.core.games import Game
from sheets.forms.choices import Choices
from sheets.forms.schema import Declared, declared_fields

NOT_SHOWN = ("action", "id", "dice", "from")
WORDS = {"pc": "Player character", "npc": "NPC", "gm": "GM"}


@dataclass(frozen=True)
class Field:
    name: str
    id: str
    label: str
    help: str
    widget: str
    values: list[str]
    options: list[tuple[str, str]]
    required: bool
    limits: dict[str, Any]
    group: str
    seen: list[str] | None = None
    """The stored value, which goes back as `from`."""
    conflict: bool = False
    """Whether somebody else changed it while the sender was doing the same."""

    @property
    def value(self) -> str:
        return ", ".join(self.values)


@dataclass(frozen=True)
class Form:
    id: str
    query: str
    title: str
    help: str
    hidden: list[tuple[str, str]]
    fields: list[Field] = field(default_factory=list)
    error: str = ""
    previews: bool = False


def build_form(
    game: Game, query: QueryDict, choices: Choices, posted: QueryDict | None = None, error: str = ""
) -> Form:
    """With `posted`, the form as it was refused: what was typed stays, the rest is fresh."""
    command = game.command_for(query.get("action"))
    declared = declared_fields(command)
    shown = _shown(command, query, choices)
    stored = choices.stored
    id_ = _id(query)
    hidden = [
        (name, value)
        for name, values in query.lists()
        for value in values
        if name in declared and declared[name] not in shown
    ]
    fields = []
    for each in shown:
        if stored is not None and stored.get(each.path) is None and _is_foreign(each, query):
            continue
        options = _options(each, choices)
        if each.many and each.input and not options:
            continue
        fields.append(_field(each, id_, options, query, stored, posted))
    return Form(
        id=id_,
        query=query.urlencode(),
        title=str(query.get("_title", command.label)),
        help=" ".join((command.__doc__ or "").replace("`", "").split()),
        hidden=hidden,
        fields=fields,
        error=error,
        previews="amount" in declared or command.previews,
    )


def _id(query: QueryDict) -> str:
    """The same for as long as the form holds the same fields, so that a morph keeps its state."""
    fixed = [each for each in query.lists() if each[0] == "_fields" or each[0][:1] != "_"]
    return "f" + blake2b(repr(fixed).encode(), digest_size=4).hexdigest()


def _shown(command: type[Command], query: QueryDict, choices: Choices) -> list[Declared]:
    declared = declared_fields(command)
    offered = [
        each
        for each in declared.values()
        if each.path.partition(".")[0] not in NOT_SHOWN and (choices.is_gm or not each.gm_only)
    ]
    if "_fields" in query:
        shown = [
            each
            for name in dict.fromkeys(str(query["_fields"]).split(","))
            for each in offered
            if f"{each.path}.".startswith(f"{name}.")
        ]
    else:
        shown = [each for each in offered if each.path not in query]
        shown.sort(key=lambda each: (each.input == "prose", each.path not in ("name", "kind")))
    offers_dice = command.rolls and choices.may_enter_dice and "dice" not in query
    return [*shown, declared["dice"]] if offers_dice else shown


def _is_foreign(declared: Declared, query: QueryDict) -> bool:
    """An empty field of a sheet belongs to another kind of character, unless it is asked for."""
    asked_for = declared.path in str(query.get("_fields", "")).split(",")
    return declared.path.startswith("sheet.") and not asked_for


def _field(
    declared: Declared,
    form_id: str,
    options: list[tuple[str, str]],
    query: QueryDict,
    stored: Mapping[str, Any] | None,
    posted: QueryDict | None,
) -> Field:
    path = declared.path
    seen = _texts(stored[path]) if stored is not None and path in stored else None
    values = query.getlist(path) or query.getlist(f"_{path}") or seen or _texts(declared.default)
    conflict = False
    if posted is not None:
        typed = [each.replace("\r\n", "\n") for each in posted.getlist(declared.input_name)]
        typed = [each for each in typed if each] if declared.many else typed[-1:]
        saw = [each.replace("\r\n", "\n") for each in posted.getlist(f"from.{path}")]
        if seen is None or typed != saw:
            values, conflict = typed, seen is not None and saw != seen != typed
    group = path.rpartition(".")[0].rpartition(".")[2]
    widget = _widget(declared, options, has_value=seen is not None or path.startswith("sheet."))
    return Field(
        name=declared.input_name,
        id=f"{form_id}-{path.replace('.', '-')}",
        label=declared.label,
        help=declared.help,
        widget=widget,
        values=values,
        options=_with_blank(declared, options, seen) if widget == "select" else options,
        required=declared.required and not declared.many and declared.type != "boolean",
        limits=declared.schema,
        group="" if group in ("sheet", "house_rules") else group.replace("_", " ").capitalize(),
        seen=seen,
        conflict=conflict,
    )


def _widget(declared: Declared, options: Sequence[object], *, has_value: bool) -> str:
    if declared.many:
        return "checkboxes" if options else "text"
    if declared.type == "boolean":
        return "checkbox" if has_value or not declared.nullable else "select"
    if declared.options and not declared.nullable and len(options) <= 8:
        return "radios"
    if declared.options or declared.input in ("character", "seat", "injury"):
        return "select"
    return "number" if declared.type == "integer" else declared.input or "text"


def _options(declared: Declared, choices: Choices) -> list[tuple[str, str]]:
    if declared.input == "character":
        return choices.characters
    if declared.input == "seat":
        return choices.players
    if declared.input == "injury":
        return choices.injuries
    if declared.type == "boolean":
        return [("true", "Yes"), ("false", "No")]
    return [
        (str(option), WORDS.get(option) or str(option).replace("_", " ").capitalize())
        for option in declared.options
    ]


def _with_blank(
    declared: Declared, options: list[tuple[str, str]], seen: list[str] | None
) -> list[tuple[str, str]]:
    if declared.input == "seat":
        # A revoked seat still owns its characters, and saving other fields must not change that.
        gone = [
            (seat, "A revoked seat") for seat in seen or () if seat and seat not in dict(options)
        ]
        return [("", "The GM"), *options, *gone]
    if declared.nullable and seen in (None, [""]):
        return [("", "Nobody" if declared.input == "character" else "—"), *options]
    return options


def _texts(value: Any) -> list[str]:
    if isinstance(value, list | tuple):
        return [text for each in value for text in _texts(each)]
    if isinstance(value, bool):
        return [str(value).lower()]
    return ["" if value is None else str(value)]
