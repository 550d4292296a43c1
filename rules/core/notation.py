"""Dice notation, such as `2d6 + 1`, `4d6kh3`, `3d6!` or `6d10>=7`: reading it and rolling it."""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, NoReturn

from pydantic import StringConstraints

from rules.core.refusals import Invalid

MOST_DICE = 100
"""In one expression, counting those that explode."""
MOST_SIDES = 1000
LARGEST_NUMBER = 9999
FATE, PERCENTILE = "F", "%"
SPECIAL_SIDES = {FATE: 3, PERCENTILE: 100}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
LOOKALIKES = str.maketrans(
    dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "-") | {"≥": ">=", "≤": "<="}
)
TOKEN = re.compile(r"[0-9]+|[kd][hl]|[<>]=|\S")

Notation = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Throw = Callable[[int, int], tuple[int, ...]]
"""Gives so many faces of a die with so many sides."""
Fate = Literal["counted", "dropped", "missed"]


class Face(NamedTuple):
    kind: str
    """The die's sides, or `F` or `%`."""
    value: int
    fate: Fate = "counted"


@dataclass(frozen=True)
class Pool:
    """Dice of one kind, and what is done with them."""

    count: int
    kind: str
    explodes: bool = False
    selection: tuple[str, int] | None = None
    """`kh`, `kl`, `dh` or `dl`, and how many."""
    target: tuple[str, int] | None = None
    """A comparison and a number. With one, the pool is worth its successes."""

    @property
    def sides(self) -> int:
        return SPECIAL_SIDES.get(self.kind) or int(self.kind)

    def value_of(self, face: int) -> int:
        return face - 2 if self.kind == FATE else face

    def worth(self, value: int) -> int:
        return COMPARISONS[self.target[0]](value, self.target[1]) if self.target else value

    def kept(self, thrown: int) -> int:
        how, number = self.selection or ("k", thrown)
        return number if how.startswith("k") else thrown - number

    def throw(self, throw: Throw, spare: int) -> list[int]:
        """At most `spare` dice are added by exploding."""
        if not self.explodes:
            return list(throw(self.count, self.sides))
        faces: list[int] = []
        for _ in range(self.count):
            faces += throw(1, self.sides)
            while faces[-1] == self.sides and spare:
                faces, spare = [*faces, *throw(1, self.sides)], spare - 1
        return faces

    def judge(self, faces: list[int]) -> Iterator[Face]:
        keeps_highest = self.selection is None or self.selection[0] in ("kh", "dl")
        places = sorted(range(len(faces)), key=faces.__getitem__, reverse=keeps_highest)
        kept = set(places[: self.kept(len(faces))])
        for place, value in enumerate(map(self.value_of, faces)):
            missed = self.target is not None and not self.worth(value)
            fate: Fate = "dropped" if place not in kept else "missed" if missed else "counted"
            yield Face(self.kind, value, fate)

    def __str__(self) -> str:
        options = (*(self.selection or ()), *(self.target or ()))
        return f"{self.count}d{self.kind}{'!' * self.explodes}{''.join(map(str, options))}"


class Term(NamedTuple):
    sign: int
    amount: Pool | int


@dataclass(frozen=True)
class Rolled:
    total: int
    faces: tuple[Face, ...]
    working: str
    """Every face and number, such as "[6, 4, (1)] + 2"."""


@dataclass(frozen=True)
class Expression:
    terms: tuple[Term, ...]

    @property
    def pools(self) -> list[Pool]:
        return [term.amount for term in self.terms if isinstance(term.amount, Pool)]

    @property
    def count(self) -> int:
        return sum(pool.count for pool in self.pools)

    @property
    def totals(self) -> range:
        """Every total that it can give if no die explodes."""
        ends = [sorted(sign * each for each in _ends(amount)) for sign, amount in self.terms]
        return range(sum(low for low, _ in ends), sum(high for _, high in ends) + 1)

    def roll(self, throw: Throw) -> Rolled:
        total, spare, working = 0, MOST_DICE - self.count, []
        faces: list[Face] = []
        for sign, amount in self.terms:
            if isinstance(amount, int):
                total += sign * amount
                working.append(str(amount))
                continue
            judged = list(amount.judge(amount.throw(throw, spare)))
            spare -= len(judged) - amount.count
            total += sign * sum(amount.worth(f.value) for f in judged if f.fate == "counted")
            faces += judged
            working.append(f"[{', '.join(map(_in_writing, judged))}]")
        return Rolled(total, tuple(faces), self._joined(working))

    def _joined(self, written: list[str]) -> str:
        signs = (" + " if term.sign > 0 else " - " for term in self.terms)
        joined = "".join(sign + text for sign, text in zip(signs, written, strict=True))
        return re.sub(r"^ \+ |^ (-) ", r"\1", joined)

    def __str__(self) -> str:
        return self._joined([str(term.amount) for term in self.terms])


def _ends(amount: Pool | int) -> tuple[int, int]:
    if isinstance(amount, int):
        return amount, amount
    worths = [amount.worth(amount.value_of(face)) for face in range(1, amount.sides + 1)]
    kept = amount.kept(amount.count)
    return kept * min(worths), kept * max(worths)


def _in_writing(face: Face) -> str:
    value = f"{face.value:+}" if face.kind == FATE and face.value else str(face.value)
    return f"({value})" if face.fate == "dropped" else value


@lru_cache(maxsize=256)
def read_expression(text: str, field: str = "expression") -> Expression:
    """Or a refusal of `field` that quotes the place of the fault."""
    return _Reader(text, field).expression()


def is_notation(text: str) -> bool:
    """Whether it is an expression that rolls some dice."""
    try:
        return bool(read_expression(text).pools)
    except Invalid:
        return False


class _Reader:
    def __init__(self, text: str, field: str) -> None:
        self.text = unicodedata.normalize("NFKC", text).translate(LOOKALIKES).lower()
        self.field, self.tokens = field, list(TOKEN.finditer(self.text))
        self.place = 0

    def expression(self) -> Expression:
        terms = [self._term(self._take("+", "-"))]
        while sign := self._take("+", "-"):
            terms.append(self._term(sign))
        if self._next:
            self._expected("+ or -")
        expression = Expression(tuple(terms))
        if expression.count > MOST_DICE:
            self._refuse(f"that is {expression.count} dice, and a roll has at most {MOST_DICE}")
        return expression

    def _term(self, sign: str) -> Term:
        number = self._number()
        amount = self._pool(1 if number is None else number) if self._take("d") else number
        if amount is None:
            self._expected("a number or dice such as 2d6")
        return Term(-1 if sign == "-" else 1, amount)

    def _pool(self, count: int) -> Pool:
        kind = self._take("f", PERCENTILE).upper() or self._number()
        if kind is None:
            self._expected("the die's sides")
        if not count:
            self._refuse(f"“{self._read}” rolls no dice")
        if isinstance(kind, int) and not 1 <= kind <= MOST_SIDES:
            self._refuse(f"“{self._read}”: a die has 1 to {MOST_SIDES:,} sides")
        pool = Pool(count, str(kind))
        while changed := self._option(pool):
            pool = changed
        return pool

    def _option(self, pool: Pool) -> Pool | None:
        if not pool.explodes and self._take("!"):
            if pool.sides == 1:
                self._refuse(f"“{self._read}” would explode for ever")
            return replace(pool, explodes=True)
        if not pool.selection and (how := self._take("k", "kh", "kl", "dh", "dl")):
            number = self._number()
            pool = replace(pool, selection=(how.ljust(2, "h"), 1 if number is None else number))
            if not 1 <= pool.kept(pool.count) <= pool.count:
                self._refuse(f"“{self._read}” must keep from 1 to {pool.count} of its dice")
            return pool
        if not pool.target and (comparison := self._take(*COMPARISONS)):
            if (number := self._number()) is None:
                self._expected("the number that a success reaches")
            return replace(pool, target=(comparison, number))
        return None

    def _number(self) -> int | None:
        if not (self._next.isascii() and self._next.isdigit()):
            return None
        if (number := int(self._take(self._next))) > LARGEST_NUMBER:
            self._refuse(f"“{self._read}”: a number is {LARGEST_NUMBER:,} at most")
        return number

    @property
    def _next(self) -> str:
        return self.tokens[self.place][0] if self.place < len(self.tokens) else ""

    @property
    def _read(self) -> str:
        return self.text[: self.tokens[self.place - 1].end()].strip() if self.place else ""

    def _take(self, *wanted: str) -> str:
        if (token := self._next) not in wanted:
            return ""
        self.place += 1
        return token

    def _expected(self, what: str) -> NoReturn:
        where = f"after “{self._read}”" if self.place else "first"
        rest = self.text[self.tokens[self.place].start() :].split()[0] if self._next else ""
        # What cannot be printed cannot be pointed at either.
        found = f", not “{rest[:20]}”" if rest and rest.isprintable() else ""
        self._refuse(f"{what} must come {where}{found}")

    def _refuse(self, reason: str) -> NoReturn:
        raise Invalid.at(self.field, "{reason}", reason=reason)
