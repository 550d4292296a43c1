"""A refusal in a player's words. The API's own message starts with the path of its field."""

from collections.abc import Collection, Iterator

from rules.core.command import Command
from rules.core.fields import Declared, declared_fields
from rules.core.refusals import Fault, Refusal

OUT_OF_DATE = "That no longer fits the table. Reload the page and try again."


def in_a_notice(refusal: Refusal, command: type[Command] | None) -> str:
    return " ".join(dict.fromkeys(_labelled(each, command) for each in refusal.faults))


def by_field(refusal: Refusal, command: type[Command], shown: Collection[str]) -> dict[str, str]:
    """What stands beside each field that is shown. The rest comes under an empty path."""
    errors: dict[str, list[str]] = {}
    for fault in refusal.faults:
        field = next((each for each in _fields_meant(fault, command) if each.path in shown), None)
        path, words = (field.path, fault.sentence) if field else ("", _labelled(fault, command))
        errors.setdefault(path, []).append(words)
    return {path: " ".join(dict.fromkeys(sentences)) for path, sentences in errors.items()}


def _labelled(fault: Fault, command: type[Command] | None) -> str:
    if fault.field is None:
        return fault.sentence
    field = next(_fields_meant(fault, command), None) if command else None
    if field is None:
        return OUT_OF_DATE
    return f"{field.called[:1].upper()}{field.called[1:]}: {fault.sentence}"


def _fields_meant(fault: Fault, command: type[Command]) -> Iterator[Declared]:
    """A fault's path may go on into a list, as in `dice.0`, or start within a group."""
    at, fields = f"{fault.field}.", declared_fields(command).values()
    yield from (each for each in fields if at.startswith(f"{each.path}."))
    yield from (each for each in fields if f"{each.path}.".endswith(f".{at}"))
