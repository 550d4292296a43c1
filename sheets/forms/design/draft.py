"""A design as it stands in its form, sound or not: texts, in rows within rows."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import count, takewhile
from typing import Any

from rules.core.design.formulas import can_name_a_number, renamed
from rules.core.design.model import Design, Effect, Outcome
from sheets.forms.design.layout import GAME, PIERCES, Input, Rows

Draft = dict[str, Any]
"""By each input's name its text, and by each list's its rows. A row also has a `key`."""
NEW = "new:"
"""Starts the key of a row until it is saved, and gets one from its name."""


def draft_of(design: Design) -> Draft:
    tables = {each.name.casefold(): f"{NEW}{place}" for place, each in enumerate(design.tables)}

    def outcome(each: Outcome) -> Draft:
        does = next(iter(each.deeds), "nothing")
        table = {does: tables[each.table_name.casefold()]} if each.table_name else {}
        options = [outcome(o) for o in each.options] if isinstance(each, Effect) else []
        return dict(each) | {"does": does, "options": options, **table}

    values = design.dump()
    for row, track in zip(values["tracks"], design.tracks, strict=True):
        joint = "; " if "," in "".join(track.labels) else ", "
        row |= {"labels": joint.join(track.labels), "thresholds": [*map(outcome, track.effects)]}
    for row in values["numbers"]:
        row["in_dice"] = row["name"]
    for row in values["hits"]:
        row["reduced_by"] = PIERCES if row["pierces"] else row["reduced_by"]
    for row, table in zip(values["tables"], design.tables, strict=True):
        row |= {"key": tables[table.name.casefold()], "rows": table.written}
    return _as_texts(GAME, values)


def _as_texts(rows: Rows, values: Mapping[str, Any]) -> Draft:
    names = ("key", *(each.name for each in rows.inputs))
    inner = {
        each.name: [_as_texts(each, v) for v in values.get(each.name, ())] for each in rows.inner
    }
    return {name: _text(values.get(name)) for name in names} | inner


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def posted_draft(posted: Mapping[str, Any], rows: Rows = GAME, prefix: str = "") -> Draft:
    names = ("key", *(each.name for each in rows.inputs))
    draft: Draft = {name: str(posted.get(prefix + name, "")) for name in names}
    for inner in rows.inner:
        paths = (f"{prefix}{inner.name}.{place}." for place in range(inner.most))
        present = takewhile(lambda path: f"{path}key" in posted, paths)
        draft[inner.name] = [posted_draft(posted, inner, path) for path in present]
    return draft


def every_list(row: Draft, rows: Rows = GAME, at: str = "") -> Iterator[tuple[str, Rows, Any]]:
    """The path, the layout and the rows of each."""
    for inner in rows.inner:
        yield at + inner.name, inner, row[inner.name]
        for place, each in enumerate(row[inner.name]):
            yield from every_list(each, inner, f"{at}{inner.name}.{place}.")


def press(draft: Draft, button: str) -> str:
    """Carries out "add tracks", "remove tracks.1" or "raise tracks.1". Returns where to go on."""
    deed, _, target = button.partition(" ")
    for path, rows, members in [*every_list(draft)]:
        places = {f"{path}.{place}": place for place in range(len(members))}
        if (deed, target) == ("add", path) and len(members) < rows.most:
            members.append(_new_row(draft, rows, members))
            return f"{path}.{len(members) - 1}.{rows.inputs[0].name}"
        if deed == "remove" and target in places:
            del members[places[target]]
            return path
        if deed == "raise" and (place := places.get(target)):
            members.insert(place - 1, members.pop(place))
            return f"{path}.{place - 1}.{rows.inputs[0].name}"
    return ""


def _new_row(draft: Draft, rows: Rows, others: list[Draft]) -> Draft:
    keys = {each["key"] for each in others}
    row = _as_texts(rows, {"key": next(k for n in count() if (k := f"{NEW}{n}") not in keys)})
    if rows.name == "hits" and draft["tracks"]:
        row["track"] = draft["tracks"][0]["key"]
    if rows.name == "checks" and others:
        # A game's rolls mostly differ in one number.
        row |= {name: deepcopy(others[-1][name]) for name in ("expression", "bands")}
    return row | dict(rows.new)


def options_of(input_: Input, row: Draft, draft: Draft) -> dict[str, str]:
    listed = (each for each in draft.get(input_.also, ()) if each is not row)
    return {**input_.options, **{each["key"]: each["name"] or "(unnamed)" for each in listed}}


def settle(draft: Draft) -> None:
    """A choice whose option has gone, or that has only now appeared, takes its first."""
    _follow_renames(draft)
    for _, rows, members in every_list(draft):
        for row, input_ in ((row, input_) for row in members for input_ in rows.inputs):
            if input_.options and row[input_.name] not in options_of(input_, row, draft):
                row[input_.name] = next(iter(input_.options))


def _follow_renames(draft: Draft) -> None:
    """Dice name their numbers in words, which `in_dice` remembers while a name is being retyped."""
    for number in draft["numbers"]:
        old, new = number["in_dice"], " ".join(number["name"].split())[:80]
        names = [each["in_dice"] for each in draft["numbers"] if each["in_dice"]]
        is_taken = new.casefold() in {each.casefold() for each in names if each != old}
        if new != old and can_name_a_number(new) and not is_taken:
            for check in draft["checks"] if old else ():
                check["expression"] = renamed(check["expression"], names, old, new)
            number["in_dice"] = new


def applies(part: Input | Rows, row: Draft) -> bool:
    return part.when is None or row[part.when[0]] in part.when[1]
