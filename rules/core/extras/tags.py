"""Tags: conditions in the table's own words."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from rules.core.command import Command, Pick, Targets
from rules.core.extras import facts
from rules.core.extras.holders import (
    Holder,
    OnExtra,
    given_fields,
    plan_secrecy,
    plan_start,
    require_own_sight,
)
from rules.core.extras.items import Tag, TagFields, is_same_name, of_kind
from rules.core.extras.kit import Keep, keep_extra, kit_of, named
from rules.core.figure import Figure
from rules.core.form_plan import FormPlan
from rules.core.model import Name
from rules.core.play import Play
from rules.core.sight import most_open
from rules.core.table import Character
from rules.core.wording import isolated

IN_VIEW = ("name", "targets", "modifier", "turns", "until", "shown", "description", "keep")


def modifiers(character: Character[Any]) -> list[Tag]:
    """The tags that count in their rolls. Show a reader only those whose `shown` is `all`."""
    return [each for each in of_kind(Tag, character.extras) if each.modifier]


def count_modifiers(who: Figure[Any, Any]) -> int:
    """Their sum, for a roll. Each is told to whoever may know of it."""
    for each in (tags := modifiers(who.character)):
        Holder(who.play, who.id).tell(facts.TAG_COUNTS, each, label=_label(each))
    return sum(each.modifier for each in tags)


def tell_private_modifiers(who: Figure[Any, Any]) -> None:
    """For a game that lists only the open ones in a roll, so that their player sees them count."""
    for each in modifiers(who.character):
        if each.shown == "owner":
            Holder(who.play, who.id).tell(facts.TAG_COUNTS, each, label=_label(each))


def give_tag(who: Figure[Any, Any], given: Mapping[str, Any], *, by_a_player: bool = False) -> Tag:
    """The kit's tag of that name gives whatever is not `given`. A tag given again starts afresh."""
    play, holder = who.play, Holder(who.play, who.id)
    kept = named(given["name"], kit_of(play).tags)
    if kept and not (by_a_player and kept.shown == "gm"):
        given = {**kept.model_dump(exclude={"shown"} if kept.shown == "all" else None), **given}
        given["name"] = kept.name
    if "shown" not in given and not by_a_player:
        # Nobody who gives a secret tag again means to reveal it.
        namesakes = (each for each in holder.every(Tag) if is_same_name(each.name, given["name"]))
        given = {**given, "shown": most_open(each.shown for each in namesakes)}
    fields = TagFields().but(**given)
    if earlier := named(fields.name, (t for t in holder.every(Tag) if t.shown == fields.shown)):
        if by_a_player:
            play.by_hand()
        tag = holder.put(earlier.but(**dict(fields), is_counted=False))
    else:
        tag = holder.add(Tag, **dict(fields))
    _tell(holder, tag)
    return tag


def end_tag(holder: Holder, tag: Tag) -> None:
    holder.drop(tag)
    holder.tell(facts.UNTAGGED, tag)


def _tell(holder: Holder, tag: Tag) -> None:
    holder.tell(facts.TAGGED, tag, label=_label(tag), ending=tag.ending)


def _label(tag: Tag) -> str:
    return tag.but(name=isolated(tag.name)).label


def plan_tag(form: FormPlan[Any, Any]) -> None:
    form.in_view = IN_VIEW
    form.hints |= {"modifier": form.game.modifiers_count, "turns": form.game.turns_count}


class AddTag(TagFields, Command):
    """Mark characters with a condition of your own, such as Poisoned.

    One that the kit has by that name is as the kit says, but for the fields given.
    """

    label = "Add the tag"
    previews = True
    for_players = True

    action: Literal["add_tag"] = "add_tag"
    targets: Targets
    name: Name
    keep: Keep = False

    @classmethod
    def plan(cls, form: FormPlan[Any, Any]) -> None:
        form.title, form.help = "Add a tag", "A condition in your own words, such as Poisoned."
        kept = [x for x in kit_of(form.table).tags if form.sender.is_gm or x.shown != "gm"]
        form.starters["name"] = [each.name for each in kept]
        plan_start(form, named(form.given.get("name"), kept), TagFields())
        if target := form.character("targets"):
            form.title = f"Tag {isolated(target.profile.name)}"
        if not form.may_set_numbers:
            form.offer("modifier", map(str, range(-20, 1)))
        plan_secrecy(form, None)
        plan_tag(form)

    def resolve(self, play: Play[Any, Any]) -> None:
        require_own_sight(play, self)
        given, by_a_player = given_fields(self, TagFields), not play.sender.is_gm
        for target in self.targets:
            tag = give_tag(play[target], given, by_a_player=by_a_player)
        play.by_hand(for_the_worse=tag.modifier <= 0)
        if self.keep:
            keep_extra(play, tag)


class OnTag(OnExtra[Tag]):
    of = Tag

    tag: Pick


class SeenTag(TagFields):
    turns: int | None = Field(None, ge=0, le=99)


class EditTag(TagFields, OnTag):
    """Change a tag. Fields that are left out stay as they are."""

    label = "Save the tag"
    removed_by = "remove_tag"

    action: Literal["edit_tag"] = "edit_tag"
    turns: int | None = Field(None, ge=0, le=99, title="Turns to come")
    keep: Keep = False
    seen: SeenTag | None = Field(None, alias="from")
    """The values that the sender saw. A field that has changed since is `stale`."""

    @classmethod
    def plan(cls, form: FormPlan[Any, Any]) -> None:
        cls.plan_edit(form, TagFields)
        plan_tag(form)

    def resolve(self, play: Play[Any, Any]) -> None:
        holder, tag = self.find(play)
        play.by_hand()
        require_own_sight(play, self)
        edited = holder.put(tag.but(**self.changes_to(tag, TagFields, self.seen)))
        _tell(holder, edited)
        if self.keep:
            keep_extra(play, edited)


class RemoveTag(OnTag):
    """End a tag now."""

    label = "Remove the tag"

    action: Literal["remove_tag"] = "remove_tag"

    def resolve(self, play: Play[Any, Any]) -> None:
        holder, tag = self.find(play)
        play.by_hand()
        end_tag(holder, tag)
