"""What harm and recovery do to a track, and what they set off. Every change of one comes here."""

from rules.core import phrases
from rules.core.design.model import Threshold, Track, by_key
from rules.core.extras.holders import Holder
from rules.core.extras.items import Tag, is_same_name
from rules.core.extras.kit import named
from rules.core.extras.tag_words import read_tag
from rules.core.extras.tags import end_tag
from rules.custom import facts
from rules.custom.effects import set_off
from rules.custom.sheet import Figure
from rules.custom.tracks import Standing, is_out, is_simple, standing, standings


def stand(who: Figure, track: Track) -> Standing:
    return standing(who.play.house_rules.design, who.sheet, track)


def strike(who: Figure, track: Track, points: int) -> int:
    """Follows the overflow, which a sound design cannot lead in a loop. Returns the points lost."""
    design, taken = who.play.house_rules.design, min(points, stand(who, track).left)
    move(who, track, taken, is_hit=True)
    following, left_over = by_key(design.tracks, track.overflow), points - taken
    if not (following and left_over) or who.sheet.dead or is_simple(design, who.character):
        return taken
    who.tell(facts.OVERFLOWS, points=left_over, track=following.name)
    return taken + strike(who, following, left_over)


def move(who: Figure, track: Track, points: int, *, is_hit: bool = False) -> None:
    """By so much more harm, or less. The track must have room for it."""
    design, before = who.play.house_rules.design, stand(who, track)
    was_out = is_out(design, who.character)
    after = _put(who, track, before.harm + points)
    who.tell(facts.STANDS, track=track.name, stand=str(after))
    for effect in sorted(track.effects, key=after.harm_for):
        is_spared = is_simple(design, who.character) and not effect.tag
        is_due = not before.has_reached(effect) or (is_hit and _is_overdue(who, before, effect))
        if after.has_reached(effect) and is_due and not is_spared:
            set_off(who, effect, cause=f"{track.name} {after}")
    _lift_tags(who, before)
    if who.sheet.dead:
        return
    if not after.left and track.at_end == "starts_again" and not is_simple(design, who.character):
        _put(who, track, 0)
        who.tell(facts.STARTS_AGAIN, track=track.name)
    if is_out(design, who.character) != was_out:
        who.tell(facts.BACK if was_out else phrases.FALLS)


def _is_overdue(who: Figure, before: Standing, effect: Threshold) -> bool:
    """A lowered maximum sets nothing off, so the next hit does what evidently has not happened."""
    if effect.tag:
        return not named(read_tag(effect.tag)["name"], Holder(who.play, who.id).every(Tag))
    is_the_end = before.harm_for(effect) == before.most
    return effect.dies or (is_the_end and before.track.at_end == "starts_again")


def _put(who: Figure, track: Track, harm: int) -> Standing:
    others = {key: each for key, each in who.sheet.harm.items() if key != track.key}
    who.set(harm=others | {track.key: harm} if harm else others)
    return stand(who, track)


def _lift_tags(who: Figure, before: Standing) -> None:
    """A threshold's tag ends once no track is at a threshold that gives it."""
    holder, now = Holder(who.play, who.id), standings(who.play.house_rules.design, who.sheet)
    still = [name for each in now for name in _tags_at(each)]
    for tag in holder.every(Tag):
        was_due = any(is_same_name(tag.name, name) for name in _tags_at(before))
        if was_due and not any(is_same_name(tag.name, name) for name in still):
            end_tag(holder, tag)


def _tags_at(stand: Standing) -> list[str]:
    reached = filter(stand.has_reached, stand.track.effects)
    return [read_tag(each.tag)["name"] for each in reached if each.tag]


def restore(who: Figure, occasion: str) -> None:
    """What a `scene` or a `rest` gives back."""
    for track in who.play.house_rules.design.tracks:
        harm = stand(who, track).harm
        if harm and track.restored_by == occasion and not who.sheet.dead:
            points = min(harm, track.restores or harm)
            who.tell(facts.RESTORED, points=points)
            move(who, track, -points)
