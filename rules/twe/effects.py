"""What the contested ends leave standing between two characters."""

from collections.abc import Mapping
from typing import Literal

from rules.core.facts import Phrase
from rules.core.model import Model
from rules.core.wording import Who
from rules.twe import facts
from rules.twe.sheet import Character, Figure, Play, Table
from rules.twe.traits import Form

EffectKind = Literal[
    "block",
    "chase",
    "slipped",
    "escaped",
    "cornered",
    "entangle",
    "force",
    "hide",
    "weaken",
    "whisper",
]
CONTINUOUS = ("chase", "entangle", "whisper")
KEEPS_IN_REACH = ("chase", "slipped", "entangle")
BORNE_ALONE = ("block", "cornered", "force")
"""These run their course on their bearer, even if the other party leaves the scene."""
OUTLASTS_A_DROP = (*BORNE_ALONE, "weaken")


class Effect(Model):
    id: str = ""
    """Given as it begins. Unlike its key, it names nobody."""
    kind: EffectKind
    by: str
    """Who made it, or keeps it up. In every stage of a chase, the chaser."""
    on: str
    """The same as `by` for a Whisper, and for an effect whose other party has left."""
    form: Form = "physical"
    calls_left: int = 0
    """For Force: it ends when this many calls of its target have begun."""
    name: str = ""
    """For a Whisper."""
    whisper: str = ""
    """The Whisper's id. One that was cast under rules version 1 has only its name."""

    @property
    def key(self) -> str:
        """A repeated effect has the same key, so it refreshes the first."""
        key = f"effect:{self.kind}:{self.by}:{self.on}"
        return f"{key}:{self.id}" if self.whisper else key

    @property
    def bearer(self) -> str:
        """Whose rolls it changes most, and so whom the log tells of it."""
        return self.by if self.kind in ("block", "hide") else self.on

    def other_than(self, character: str) -> str:
        return self.on if character == self.by else self.by


def present(table: Table, character: str | None) -> Character | None:
    found = table.characters.get(character or "")
    return found if found and found.profile.presence == "in_play" else None


def is_hidden(table: Table, character: str | None) -> bool:
    """From the players. The Hide end is another matter."""
    found = table.characters.get(character or "")
    return found is not None and found.profile.visibility == "hidden"


def standing(
    table: Table, *kinds: str, by: str | None = None, on: str | None = None
) -> list[Effect]:
    """Effects of these kinds, or of any. An undo can bench a party, which suspends theirs."""
    return [
        effect
        for _, effect in sorted(table.shared.items())
        if isinstance(effect, Effect)
        and (not kinds or effect.kind in kinds)
        and by in (None, effect.by)
        and on in (None, effect.on)
        and present(table, effect.by)
        and present(table, effect.on)
    ]


def involving(table: Table, character: str, *kinds: str) -> list[Effect]:
    return [each for each in standing(table, *kinds) if character in (each.by, each.on)]


def entangled_with(table: Table, character: str) -> list[str]:
    return [each.other_than(character) for each in involving(table, character, "entangle")]


def within_reach(table: Table, character: str) -> set[str]:
    """Those whom an effect lets or makes a character act against, seen or not."""
    bonds = involving(table, character, *KEEPS_IN_REACH) + standing(table, "hide", by=character)
    return {each.other_than(character) for each in bonds}


def are_allies(one: Character, other: Character) -> bool:
    return one.id != other.id and one.sheet.side == other.sheet.side != "alone"


def begin(play: Play, effect: Effect) -> None:
    effect = effect.but(id=play.fresh_id())
    play.shared[effect.key] = effect
    _tell_bearer(play, effect, facts.EFFECT_BEGINS)
    _tell_maker(play, effect, facts.MAKER_BEGINS)


def end(play: Play, effects: list[Effect]) -> None:
    for effect in effects:
        del play.shared[effect.key]
        is_alone = effect.by == effect.on
        _tell_bearer(play, effect, facts.EFFECT_ENDS_ALONE if is_alone else facts.EFFECT_ENDS)
        _tell_maker(play, effect, facts.MAKER_ENDS)


def _tell_bearer(play: Play, effect: Effect, phrases: Mapping[str, Phrase]) -> None:
    other = Who(effect.other_than(effect.bearer))
    play[effect.bearer].tell(phrases[effect.kind], other=other, name=effect.name)


def _tell_maker(play: Play, effect: Effect, phrases: Mapping[str, Phrase]) -> None:
    table = play.table
    if effect.kind in phrases and is_hidden(table, effect.on) and not is_hidden(table, effect.by):
        play[effect.by].tell(phrases[effect.kind], other=Who(effect.on))


def forget(play: Play, effects: list[Effect]) -> None:
    """End effects without a word, because the log tells what replaces them."""
    for effect in effects:
        del play.shared[effect.key]


def stop_continuous_actions(who: Figure) -> None:
    end(who.play, standing(who.play.table, *CONTINUOUS, by=who.id))


def drop_out(who: Figure) -> None:
    """End what cannot hold once a character is unconscious, dead or defeated."""
    for effect in involving(who.play.table, who.id):
        if effect.bearer == who.id and effect.kind != "entangle":
            forget(who.play, [effect])
            _tell_maker(who.play, effect, facts.MAKER_ENDS)
        elif effect.kind not in OUTLASTS_A_DROP:
            end(who.play, [effect])


def part_from_effects(who: Figure) -> None:
    """For a character who leaves the scene, so that no effect names them."""
    for effect in involving(who.play.table, who.id):
        if effect.kind in BORNE_ALONE and effect.bearer != who.id:
            forget(who.play, [effect])
            alone = effect.but(by=effect.bearer, on=effect.bearer)
            who.play.shared[alone.key] = alone
        else:
            end(who.play, [effect])
