"""Reads a command typed as one line, such as `asha bram 5 lethal pen from ogre` or `all valor 8`.

The words come from the command's declaration: its characters, its options and its flags. They
may come in any order and letter case, and the start of a word is enough.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules.core.fields import Declared, declared_fields
from rules.core.games import Game
from rules.core.refusals import Invalid
from rules.core.typed import HIT, Typed
from rules.core.wording import listed

FROM = "from"
LONGEST = 500
NUMBER = re.compile(r"[+-]?[0-9]+")
Names = Sequence[tuple[str, str]]
"""Pairs of an id and a name."""
Groups = Mapping[str, Sequence[str]]
"""The ids that a word such as "all" stands for."""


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


def read_line(
    game: Game, line: str, characters: Names, groups: Groups | None = None
) -> dict[str, Any]:
    """The body of a command."""
    if len(line) > LONGEST:
        raise Invalid("A typed line has at most {most} characters.", most=LONGEST)
    words = _words(line)
    for typed in game.all_typed_lines:
        if (start := typed.word.split()) and words[: len(start)] == start:
            return _Reader(game, typed, characters, groups or {}).read(words[len(start) :])
    try:
        return _Reader(game, HIT, characters, groups or {}).read(words)
    except Invalid:
        for typed in game.all_typed_lines:
            reader = _Reader(game, typed, characters, groups or {})
            if reader.is_implied_by(words):
                return reader.read(words)
        raise


@cache
def vocabulary(game: Game) -> list[str]:
    """Every word or phrase of a line but the names, for a page to complete."""
    readers = [_Reader(game, typed, (), {}) for typed in game.all_typed_lines]
    words = [meaning.label for reader in readers for meaning in reader.meanings]
    words += [FROM for reader in readers if reader.typed.after_from in reader.fields]
    return list(dict.fromkeys(filter(None, [*words, *(each.typed.word for each in readers)])))


class _Reader:
    def __init__(self, game: Game, typed: Typed, characters: Names, groups: Groups) -> None:
        self.typed, self.characters = typed, characters
        self.fields = declared_fields(game.command_for(typed.action))
        self.groups = {tuple(_words(word)): members for word, members in groups.items()}
        self.who = next(
            (self.fields[n] for n in ("targets", "character") if n in self.fields), None
        )
        self.meanings = list(self._meanings())

    def is_implied_by(self, words: Sequence[str]) -> bool:
        """By a word that fits nothing of this command's but an option of the telling field."""
        for place in range(len(words)):
            fitting = [each for each in self.meanings if each.fit(words[place:])[0]]
            if fitting and all(each.field.path == self.typed.implied_by for each in fitting):
                return True
        return False

    def read(self, words: Sequence[str]) -> dict[str, Any]:
        body = {"action": self.typed.action, **self.typed.fixed}
        while words:
            meaning, used = self._next(words)
            _record(body, meaning)
            words = words[used:]
        needed = (each for each in self.fields.values() if each.required)
        if missing := [_wanted(each) for each in needed if each.path not in body]:
            raise Invalid("Add {missing}.", missing=listed(missing))
        return body

    def _next(self, words: Sequence[str]) -> tuple[Meaning, int]:
        fields, typed = self.fields, self.typed
        if NUMBER.fullmatch(words[0]) and typed.number in fields:
            return _meaning(words[0], fields[typed.number], int(words[0])), 1
        if words[0] == FROM and typed.after_from in fields:
            if not words[1:]:
                raise Invalid("Say who it is from.")
            others = [
                _meaning(name, fields[typed.after_from], id_) for id_, name in self.characters
            ]
            meaning, used = _read(words[1:], others, "nobody in the scene")
            return meaning, used + 1
        what = f"“{typed.word}”" if typed.word else "a hit"
        return self._group(words) or _read(
            words, self.meanings, f"no name or word that {what} takes"
        )

    def _group(self, words: Sequence[str]) -> tuple[Meaning, int] | None:
        """Only its whole word will do, and somebody's name comes first."""
        for word, members in self.groups.items():
            is_a_name = any(each.fit(words) >= (len(word), 1) for each in self.meanings)
            if self.who and self.who.many and tuple(words[: len(word)]) == word and not is_a_name:
                if not members:
                    raise Invalid("“{word}” is nobody just now.", word=" ".join(word))
                return _meaning(" ".join(word), self.who, list(members)), len(word)
        return None

    def _meanings(self) -> Iterator[Meaning]:
        if self.who:
            yield from (_meaning(name, self.who, id_) for id_, name in self.characters)
        takes = self.fields.keys() if self.typed.takes is None else self.typed.takes
        for field in (
            self.fields[each] for each in takes if each not in ("action", *self.typed.fixed)
        ):
            if field.type == "boolean":
                words = field.label if len(field.label.split()) <= 3 else field.path
                yield _meaning(words.lower().replace("_", " "), field, True)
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
        raise Invalid("“{given}” names more than one. Pick them by their cards.", given=given)
    either = " or ".join(each.label for each in best)
    raise Invalid("Is “{given}” {either}?", given=given, either=either)


def _record(body: dict[str, Any], meaning: Meaning) -> None:
    field, value = meaning.field, meaning.value
    if field.many:
        values = value if isinstance(value, list) else [value]
        body[field.path] = list(dict.fromkeys([*body.get(field.path, ()), *values]))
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
