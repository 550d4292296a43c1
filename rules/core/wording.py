"""Fills a sentence with values, and with characters' names as one reader knows them."""

from collections.abc import Mapping
from string import Formatter
from typing import Any, Protocol, runtime_checkable

from rules.core.sight import Sight


@runtime_checkable
class Somebody(Protocol):
    """A character or its figure."""

    @property
    def id(self) -> str: ...

    @property
    def kind(self) -> str: ...


class Who(str):
    """A character's id, marked so that it is shown as a name."""


def sort_out(blanks: Mapping[str, Any]) -> tuple[dict[str, str], dict[str, Any]]:
    """Split keyword arguments into the characters they name and plain values."""
    named: dict[str, str] = {}
    values: dict[str, Any] = {}
    for blank, value in blanks.items():
        if isinstance(value, Who):
            named[blank] = str(value)
        elif isinstance(value, tuple | list):
            values[blank] = list(value)
        elif value is None or isinstance(value, str | int):
            values[blank] = value
        elif isinstance(value, Somebody):
            named[blank] = value.id
        else:
            raise TypeError(f"{blank} is neither a character nor a plain value")
    return named, values


def listed(words: list[str]) -> str:
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            return listed([self.format_field(each, format_spec) for each in value])
        if isinstance(value, bool):
            return "yes" if value else "no"
        if value is None or value == "":
            return "none"
        if format_spec == "words":
            return str(value).replace("_", " ").replace(".", " ")
        if format_spec == "title":
            return str(value).replace("_", " ").title()
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return f"{value} {one if value == 1 else many}"
        return format(value, format_spec)


def fill(
    sentence: str, named: Mapping[str, str], values: Mapping[str, Any], sight: Sight | None
) -> str:
    """Beyond `str.format`: `{key:words}`, `{key:title}`, `{count:die|dice}` and lists."""
    names = {blank: sight.name(who) if sight else "someone" for blank, who in named.items()}
    return _Wording().vformat(sentence, (), {**values, **names})
