"""Reads the typed lines that hold a table's own words: dice, tables, tags and counters.

2d6 for luck        roll weather        tag asha poisoned -1        asha manna -2
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.core.extras.tag_words import read_tag
from rules.core.notation import is_notation, read_expression
from rules.core.refusals import Invalid
from sheets.forms.typed_line import LONGEST, Groups, Names
from sheets.forms.typed_words import Phrase, best_fit, words_in

WORDS = ("roll", "secret", "tag", "untag")
EXAMPLES = ("2d6 for luck", "roll weather", "tag asha poisoned -1", "asha arrows -1")
ROLL = ("roll", "/roll", "/r")
DICE = re.compile(r"[-+]?(?:[0-9]+[-+])*[0-9]*d(?:[0-9%]|f\b)|[0-9]+d$")
STEP = re.compile(r"[-+][0-9]{1,6}")
Body = dict[str, Any]


@dataclass
class Things:
    """By character, the value and the name of each. The table's counters are under None."""

    tables: Names
    kit_tags: Sequence[str] = ()
    counters: dict[str | None, Names] = field(default_factory=dict)
    tags: dict[str | None, Names] = field(default_factory=dict)
    rolls: dict[str | None, Names] = field(default_factory=dict)


def read_extras_line(line: str, names: Names, groups: Groups, things: Things) -> Body | None:
    """The body of a command, or None if the line is not of these kinds."""
    typed = line.replace(",", " ").split()
    if len(line) > LONGEST or not typed:
        return None
    reader, first = _Reader(names, groups, things), typed[0].lower()
    if first == "tag":
        return reader.tag(typed[1:])
    if first == "untag":
        return reader.untag(typed[1:])
    return reader.roll(typed) or reader.step(typed)


class _Reader:
    def __init__(self, names: Names, groups: Groups, things: Things) -> None:
        self.characters, self.things = _phrases(names), things
        self.groups = {tuple(words_in(word)): members for word, members in groups.items()}

    def tag(self, typed: list[str]) -> Body:
        """After the first name only a whole word is a name, so "tag asha bra" gives Asha a tag."""
        targets: list[str] = []
        while typed:
            words = _folded(typed)
            group = next((each for each in self.groups if tuple(words[: len(each)]) == each), ())
            is_name = any(each.fit(words)[1] for each in self.characters)
            if group and not is_name:
                targets, typed = [*targets, *self.groups[group]], typed[len(group) :]
            elif is_name or not targets:
                who, used = best_fit(words, self.characters, "nobody in the scene")
                targets, typed = [*targets, who.value], typed[used:]
            else:
                break
        if not (targets and typed):
            raise Invalid("Say whom to tag and with what, as in “tag asha poisoned -1 3 turns”.")
        tag = read_tag(" ".join(typed))
        begun = [each for each in self.things.kit_tags if _is_start(tag["name"], each)]
        is_short = len(begun) == 1 and typed[0][0] not in '"“'
        tag["name"] = begun[0] if is_short else tag["name"][:1].upper() + tag["name"][1:]
        return {"action": "add_tag", "targets": list(dict.fromkeys(targets)), **tag}

    def untag(self, typed: list[str]) -> Body:
        self._require_one(typed)
        who, rest = self._who(typed)
        if not (who and rest):
            raise Invalid("Say whose tag and which, as in “untag asha poisoned”.")
        tag = _whole(rest, self.things.tags.get(who, ()), "no tag of theirs")
        return {"action": "remove_tag", "tag": tag.value}

    def roll(self, typed: list[str]) -> Body | None:
        plain = [each for each in typed if each.lower() not in ("secret", "secretly")]
        body: Body = {"secret": True} if plain != typed else {}
        is_asked = bool(plain) and plain[0].lower() in ROLL
        plain = plain[is_asked:]
        start = next((n for n, each in enumerate(plain) if DICE.match(each.lower())), None)
        if start is not None:
            self._require_one(plain[:start])
            who, rest = self._who(plain[:start])
            if rest:
                raise Invalid("“{word}” matches nobody in the scene.", word=rest[0])
            return body | _for(who) | _dice(plain[start:])
        return self._named_roll(plain, body) if is_asked else None

    def _named_roll(self, typed: list[str], body: Body) -> Body | None:
        """A table, with somebody's name before or after it, or one of somebody's named rolls."""
        tables = _phrases(self.things.tables)
        if table_first := max((each.fit(_folded(typed))[0] for each in tables), default=0):
            named = [each for each in typed[table_first:] if each.lower() != "for"]
            self._require_one(named)
            who, rest = self._who(named)
            if not rest:
                table = _whole(typed[:table_first], self.things.tables, "no table")
                return body | _for(who) | {"action": "roll_table", "table": table.value}
        who, rest = self._who(typed)
        rolls = self.things.rolls.get(who, ())
        if _covers(rest, rolls):
            roll = _whole(rest, rolls, "no roll")
            return (
                body
                | _for(who)
                | {"action": "roll_dice", "expression": roll.value, "label": roll.label}
            )
        if _covers(rest, self.things.tables):
            table = _whole(rest, self.things.tables, "no table")
            return body | _for(who) | {"action": "roll_table", "table": table.value}
        if who:
            return None
        raise Invalid("Say what to roll: dice such as 2d6, a table, or somebody and their roll.")

    def step(self, typed: list[str]) -> Body | None:
        *named, last = typed
        is_step = STEP.fullmatch(last.replace("\N{MINUS SIGN}", "-"))
        named = named if is_step or last.isdigit() else typed
        who, rest = None, named
        if not _covers(named, self.things.counters.get(None, ())):
            who, rest = self._who(named)
        if not _covers(rest, counters := self.things.counters.get(who, ())):
            everybodys = [each for held in self.things.counters.values() for each in held]
            if is_step and not who and any(_covers(each, everybodys) for each in (rest, rest[1:])):
                raise Invalid("Say whose, one at a time, as in “asha arrows -1”.")
            return None
        if not is_step:
            raise Invalid("Add how much, with its sign, such as +1 or -2.")
        counter = _whole(rest, counters, "no counter")
        return {"action": "step_counter", "counter": counter.value, "by": int(is_step[0])}

    def _require_one(self, typed: list[str]) -> None:
        who, rest = self._who(typed)
        words = tuple(_folded(typed))
        is_group = not who and any(words[: len(each)] == each for each in self.groups)
        if is_group or (who and rest and any(e.fit(_folded(rest))[1] for e in self.characters)):
            raise Invalid("This takes one character at a time.")

    def _who(self, typed: list[str]) -> tuple[str | None, list[str]]:
        """Whoever the leading words name, if anybody, and the words after them."""
        words = _folded(typed)
        if not any(each.fit(words)[0] for each in self.characters):
            return None, typed
        who, used = best_fit(words, self.characters, "nobody in the scene")
        return who.value, typed[used:]


def _dice(typed: list[str]) -> Body:
    """The longest run of words that is an expression. The rest says what it is for."""
    ends = (end for end in range(len(typed), 0, -1) if is_notation(" ".join(typed[:end])))
    end = next(ends, 1)
    # What goes on with a sign or with more dice is a slip in the expression, and no label.
    if typed[end:] and (typed[end][0] in "+-*/<>=!" or DICE.match(typed[end].lower())):
        read_expression(" ".join(typed)[:200])
    label = re.sub(r"^(?:for |# ?)", "", " ".join(typed[end:]), flags=re.IGNORECASE)
    return {"action": "roll_dice", "expression": " ".join(typed[:end]), "label": label}


def _is_start(typed: str, name: str) -> bool:
    return len(typed) >= 3 and name.casefold().startswith(typed.casefold())


def _for(character: str | None) -> Body:
    return {"character": character} if character else {}


def _folded(typed: Sequence[str]) -> list[str]:
    """One for each typed word."""
    return ["".join(words_in(each)) or each for each in typed]


def _phrases(names: Names) -> list[Phrase]:
    return [Phrase(name, value) for value, name in names]


def _covers(typed: Sequence[str], names: Names) -> bool:
    return any(0 < each.fit(_folded(typed))[0] == len(typed) for each in _phrases(names))


def _whole(typed: Sequence[str], names: Names, nothing: str) -> Phrase:
    found, used = best_fit(_folded(typed), _phrases(names), nothing)
    if used < len(typed):
        raise Invalid("“{words}” matches {nothing}.", words=" ".join(typed), nothing=nothing)
    return found
