"""Reads a hit typed as one line, such as `asha bram 5 lethal pen from ogre`.

The words come from the game's `damage` command: its characters, its options and its flags. They
may come in any order and letter case, and the start of a word is enough.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.games import Game
from rules.core.refusals import Invalid
from rules.core.wording import listed
from sheets.forms.schema import Declared, declared_fields

ACTION = "damage"
FROM = "from"
LONGEST = 500
NUMBER = re.compile(r"[+-]?[0-9]+")


@dataclass(frozen=True)
class Meaning:
    """Something that a run of words can stand for."""

    label: str
    field: Declared
    value: Any
    words: tuple[str, ...]

    def fit(self, typed: Sequence[str]) -> tuple[int, int]:
        """How many of the leading typed words it covers, then how exactly; (0, 0) for none."""
        best = (0, 0)
        for start in range(len(self.words)):
            covered = []
            for given, word in zip(typed, self.words[start:], strict=False):
                if not _begins(word, given):
                    break
                covered.append(given == word)
            if covered:
                is_whole = all(covered) and len(covered) == len(self.words)
                best = max(best, (len(covered), all(covered) + is_whole))
        return best


def read_line(game: Game, line: str, characters: Sequence[tuple[str, str]]) -> dict[str, Any]:
    """The body of a `damage` command. `characters` pairs the ids and names on offer."""
    if len(line) > LONGEST:
        raise Invalid("A typed hit has at most {most} characters.", most=LONGEST)
    fields = declared_fields(game.command_for(ACTION))
    meanings = list(_meanings(fields, characters))
    body: dict[str, Any] = {"action": ACTION}
    typed = _words(line)
    while typed:
        if NUMBER.fullmatch(typed[0]):
            meaning, used = _meaning(typed[0], fields["amount"], int(typed[0])), 1
        elif typed[0] == FROM and "attacker" in fields:
            if not (typed := typed[1:]):
                raise Invalid("Say who the hit is from.")
            attackers = [_meaning(name, fields["attacker"], id_) for id_, name in characters]
            meaning, used = _read(typed, attackers, "nobody in the scene")
        else:
            meaning, used = _read(typed, meanings, "no name or word that a hit takes")
        _record(body, meaning)
        typed = typed[used:]
    if missing := [
        _wanted(each) for each in fields.values() if each.required and each.path not in body
    ]:
        raise Invalid("Add {missing}.", missing=listed(missing))
    return body


def _meanings(
    fields: dict[str, Declared], characters: Sequence[tuple[str, str]]
) -> Iterator[Meaning]:
    for id_, name in characters:
        yield _meaning(name, fields["targets"], id_)
    for field in fields.values():
        if field.type == "boolean":
            yield _meaning(field.label.lower(), field, True)
        elif field.path != "action":
            for option in field.options:
                yield _meaning(str(option).replace("_", " "), field, option)


def _meaning(label: str, field: Declared, value: Any) -> Meaning:
    return Meaning(label, field, value, tuple(_words(label)))


def _read(typed: Sequence[str], meanings: Sequence[Meaning], nothing: str) -> tuple[Meaning, int]:
    """What the leading words stand for, and how many of them that took."""
    fits = [each.fit(typed) for each in meanings]
    used, exactness = max(fits, default=(0, 0))
    if not used:
        raise Invalid("“{word}” matches {nothing}.", word=typed[0], nothing=nothing)
    best = [each for each, fit in zip(meanings, fits, strict=True) if fit == (used, exactness)]
    if len(best) == 1:
        return best[0], used
    given = " ".join(typed[:used])
    if len({each.words for each in best}) == 1:
        raise Invalid("“{given}” names more than one. Pick them in the form.", given=given)
    either = " or ".join(each.label for each in best)
    raise Invalid("Is “{given}” {either}?", given=given, either=either)


def _record(body: dict[str, Any], meaning: Meaning) -> None:
    field, value = meaning.field, meaning.value
    if field.many:
        body[field.path] = list(dict.fromkeys([*body.get(field.path, ()), value]))
    elif body.setdefault(field.path, value) != value:
        name = field.label.lower()
        raise Invalid("“{given}” would be a second {name}.", given=meaning.label, name=name)


def _wanted(field: Declared) -> str:
    if field.input == "character":
        return "a name"
    options = f" ({', '.join(map(str, field.options))})" if field.options else ""
    return f"the {field.label.lower()}{options}"


def _words(text: str) -> list[str]:
    """Without case or accents, which are slow to type."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain.replace(",", " ").split()


def _begins(word: str, given: str) -> bool:
    # "goblin 1" must not reach Goblin 12.
    return given == word if given.isdigit() else word.startswith(given)
