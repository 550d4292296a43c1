"""Boons as a line of text, for a roster's cell.

    Spear 4 lethal penetrating; Shield 1 defensive; Royal writ 4 social stowed "Sealed in wax"

A name that would not read back as it is goes in quotation marks, as a description does.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from rules.core.refusals import Invalid
from rules.twe.traits import FORM_OF, Boon, Carried, DamageType, Form, Quality, Use

WORDS: dict[str, tuple[str, Any]] = {
    **{word: ("type", word) for word in get_args(DamageType)},
    **{word: ("form", word) for word in get_args(Form)},
    **{word: ("use", word) for word in get_args(Use)},
    **{word: ("quality", word) for word in get_args(Quality)},
    **{word: ("carried", word) for word in get_args(Carried)},
    **{word: (word, True) for word in ("penetrating", "elemental", "stowed")},
}
VERBS = {"deals": "offensive", "resists": "defensive"}
"""Either may stand before the amount."""
FILLERS = ("damage", "quality")
TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*"|“[^”\n]*”|[;,\n]|[^\s;,]+""")
AMOUNT = re.compile(r"\+?[0-9]{1,4}")
BRACKETS = "():."


def write_boons(boons: Iterable[Boon]) -> str:
    return "; ".join(" ".join(_words(boon)) for boon in boons)


def _words(boon: Boon) -> Iterator[str]:
    words = boon.name.split(" ")
    is_plain = all(re.fullmatch(r"[^\W\d][\w'-]*", word) for word in words)
    is_plain = is_plain and {words[0].lower(), words[-1].lower()}.isdisjoint({*WORDS, *VERBS})
    yield boon.name if is_plain else _quoted(boon.name)
    yield str(boon.amount)
    form = FORM_OF[boon.type] if boon.type else "physical"
    usual = {"use": "offensive", "type": None, "form": form}
    usual |= {"quality": "standard", "carried": "held"}
    yield from (getattr(boon, field) for field in usual if getattr(boon, field) != usual[field])
    yield from (manner for manner in ("penetrating", "elemental") if getattr(boon, manner))
    if not boon.readied:
        yield "stowed"
    if boon.description:
        yield _quoted(boon.description)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def read_boons(text: str) -> list[dict[str, Any]]:
    """The fields of `add_boon` for each."""
    return [_read(tokens) for tokens in _divided(TOKEN.findall(text)) if tokens]


def _divided(tokens: list[str]) -> Iterator[list[str]]:
    """A comma ends a boon too, unless what follows it can only be more of the same."""
    boon: list[str] = []
    for place, token in enumerate(tokens, 1):
        if token in (";", "\n") or (token == "," and _starts_another(boon, tokens[place:])):
            yield boon
            boon = []
        elif token != ",":
            boon.append(token)
    yield boon


def _starts_another(boon: list[str], rest: list[str]) -> bool:
    ends = (place for place, token in enumerate(rest) if token in ";,\n")
    following = [_bare(token) for token in rest[: next(ends, len(rest))]]
    if any(map(_is_amount, boon)):
        return not all(each in (*WORDS, *FILLERS) or _is_quoted(each) for each in following)
    return bool(following) and not (_is_amount(following[0]) or following[0] in (*WORDS, *VERBS))


def _read(tokens: list[str]) -> dict[str, Any]:
    typed = " ".join(tokens)[:60]
    place = max((n for n, token in enumerate(tokens) if _is_amount(token)), default=0)
    if not place:
        raise Invalid("“{typed}” needs a name and then an amount, as in “Spear 4”", typed=typed)
    name, fields = tokens[:place], dict[str, Any](amount=int(_bare(tokens[place])))
    if len(name) > 1 and _bare(name[-1]) in VERBS:
        fields["use"] = VERBS[_bare(name.pop())]
    is_whole = len(name) == 1 and _is_quoted(name[0])
    fields["name"] = _unquoted(name[0]) if is_whole else " ".join(name).rstrip(" :(-")
    for token in tokens[place + 1 :]:
        if not _is_quoted(token) and _bare(token) in ("", *FILLERS):
            continue
        field, value = _meaning(token, typed)
        if fields.setdefault(field, value) != value:
            raise Invalid("“{typed}” has a second {field}", typed=typed, field=field)
    return {"form": FORM_OF.get(fields.get("type", "lethal")), **fields}


def _meaning(token: str, typed: str) -> tuple[str, Any]:
    if _is_quoted(token):
        return "description", _unquoted(token)
    if _bare(token) not in WORDS:
        raise Invalid(
            "in “{typed}”, “{word}” is none of {words}",
            typed=typed,
            word=token[:40],
            words=", ".join(WORDS),
        )
    return WORDS[_bare(token)]


def _bare(token: str) -> str:
    return token.strip(BRACKETS).lower()


def _is_amount(token: str) -> bool:
    return bool(AMOUNT.fullmatch(_bare(token)))


def _is_quoted(token: str) -> bool:
    return len(token) > 1 and token[0] + token[-1] in ('""', "“”")


def _unquoted(token: str) -> str:
    try:
        return str(json.loads(token))
    except ValueError:
        return token[1:-1]
