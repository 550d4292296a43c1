"""What the contested ends leave standing between two characters."""

from typing import Literal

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
OUTLASTS_ITS_MAKER = ("force", "weaken")


class Effect(Model):
    id: str = ""
    """Given as it begins. Unlike its key, it names nobody."""
    kind: EffectKind
    by: str
    """Who made it, or keeps it up. In every stage of a chase, the chaser."""
    on: str
    form: Form = "physical"
    calls_left: int = 0
    """For Force: it ends when this many calls of its target have begun."""
    name: str = ""
    """For a Whisper, whose `by` and `on` are both its caster."""

    @property
    def key(self) -> str:
        """A repeated effect has the same key, so it refreshes the first."""
        return f"effect:{self.kind}:{self.by}:{self.on}"

    @property
    def bearer(self) -> str:
        """Whose rolls it changes most, and so whom the log tells of it."""
        return self.by if self.kind in ("block", "hide") else self.on

    def other_than(self, character: str) -> str:
        return self.on if character == self.by else self.by


def present(table: Table, character: str | None) -> Character | None:
    found = table.characters.get(character or "")
    return found if found and found.profile.presence == "in_play" else None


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


def are_allies(one: Character, other: Character) -> bool:
    return one.id != other.id and one.sheet.side == other.sheet.side != "alone"


def begin(play: Play, effect: Effect) -> None:
    play.shared[effect.key] = effect.but(id=play.fresh_id())
    other = Who(effect.other_than(effect.bearer))
    play[effect.bearer].tell(facts.EFFECT_BEGINS[effect.kind], other=other, name=effect.name)


def end(play: Play, effects: list[Effect]) -> None:
    for effect in effects:
        del play.shared[effect.key]
        other = Who(effect.other_than(effect.bearer))
        play[effect.bearer].tell(facts.EFFECT_ENDS[effect.kind], other=other, name=effect.name)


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
        elif effect.kind not in OUTLASTS_ITS_MAKER:
            end(who.play, [effect])
