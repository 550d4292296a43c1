"""Undo: a new event that puts back the parts which an earlier one changed."""

from collections.abc import Iterable, Iterator
from typing import Any

from rules.core import parts, phrases
from rules.core.extras.items import Counter, Tag
from rules.core.facts import Fact
from rules.core.refusals import Invalid, NotAllowed, NotFound, Stale
from rules.core.ruleset import check_references
from rules.core.sight import Shown, Visibility, most_open
from rules.core.table import Table
from rules.core.undo import MOST_EVENTS, Undo
from rules.core.wording import Who
from sheets.models import Change, Character, Event
from sheets.models.event import UNDONE
from sheets.play.writer import EventWriter
from sheets.refusals import Blocked
from sheets.seeing import SeatSight, stricter
from sheets.seeing.log import entries, may_undo
from sheets.storage.rows import PartValue


class UndoPlan:
    """Works out everything that must go, blocking events too, and only then decides."""

    def __init__(self, writer: EventWriter, sight: SeatSight, event: Event) -> None:
        self.writer, self.sight, self.event = writer, sight, event
        self.history = writer.campaign.events
        self.values: dict[str, PartValue] = {}
        self.unwound: dict[int, Event] = {}
        self.restored: list[Change] = []

    def undo(self, command: Undo, table: Table[Any, Any]) -> None:
        check_references(table, command, self.sight.sender())
        target = self.history.filter(number=command.event).first()
        if target is None or not entries(self.sight, [target]):
            raise NotFound.at("event", "there is no event {number}", number=command.event)
        if target.is_undone:
            raise Stale("Event {number} has already been undone.", number=target.number)
        own = [target, *self._answers(target, command.character)]
        self._require_allowed(own, table)
        if command.character:
            self._require_target(target, command.character)

        self._unwind(target, command.character)
        while blocker := self._dangling():
            self._unwind(blocker)
        blockers = [event for event in self.unwound.values() if event not in own]
        if not all(command.takes_along(event.number) for event in blockers):
            raise self._blocked_by(blockers, table)
        self._require_allowed(blockers, table)
        if table.house_rules.player_edits == "gm" and not self.sight.is_gm and self._sets_numbers():
            raise NotAllowed("Only the GM can change numbers or raise dice at this table.")
        self.writer.write(self.event, list(self._facts()), self.values, self._visibility_then())

    def _now(self, part: str) -> PartValue:
        return self.values[part] if part in self.values else self.writer[part]

    def _mark(self, event: Event) -> dict[str, Any]:
        part = f"{UNDONE}{event.number}"
        mark = self.values[part].value if part in self.values else event.undone
        return mark or {"whole": False, "parts": []}

    def _answers(self, event: Event, character: str | None) -> list[Event]:
        """The standing answers to its prompts, and to theirs in turn, newest first."""
        found = []
        for answer in self.history.filter(answers=event.number):
            if not self._mark(answer)["whole"] and character in (None, *answer.changed):
                found += [answer, *self._answers(answer, None)]
        return sorted(found, key=lambda answer: -answer.number)

    def _unwind(self, event: Event, character: str | None = None) -> None:
        if event.number in self.unwound or len(self.unwound) >= MOST_EVENTS:
            raise Blocked("Too much has happened since to undo that. Correct it by hand instead.")
        self.unwound[event.number] = event
        for answer in self._answers(event, character):
            if answer.number not in self.unwound:
                self._unwind(answer)
        done = self._mark(event)["parts"]
        standing = [change for change in event.changes.order_by("pk") if change.part not in done]
        chosen = [each for each in standing if character is None or _concerns(each, character)]
        for change in chosen:
            while self._now(change.part).set_by != change.after_set_by:
                self._unwind(self._last_to_set(change.part, since=event.number))
            self.values[change.part] = PartValue(change.before, change.before_set_by)
        self.restored += chosen
        mark = {"whole": chosen == standing, "parts": done + [each.part for each in chosen]}
        self.values[f"{UNDONE}{event.number}"] = PartValue(mark, self.event.number)

    def _last_to_set(self, part: str, since: int) -> Event:
        if (number := self._now(part).set_by) > since:
            return self.history.get(number=number)
        # The part names an earlier event, so a later undo must have put it back.
        undos = self.history.filter(action="undo", number__gt=since, changes__part=part)
        for undo in undos.order_by("-number")[:MOST_EVENTS]:
            if not self._mark(undo)["whole"]:
                return undo
        raise Blocked("That can no longer be undone. Correct it by hand instead.")

    def _dangling(self) -> Event | None:
        """An event that must go too, or something would refer to a character who is not there."""
        rows = self.writer.rows
        removed = self.writer.campaign.characters.filter(is_removed=True)
        candidates = {
            *removed.values_list("public_id", flat=True),
            *(parts.split(part)[0] or "" for part in self.values),
        }
        rows.read_named(candidates - {""})
        absent = {c for c in candidates if c and self._now(parts.character_part(c)).value is None}
        leaving = {each for each in absent if parts.character_part(each) in self.values}
        if leaving:
            rows.read_characters(Character.objects.all())
        for part in [*self.values, *(rows.values if leaving else ())]:
            for character in absent.intersection(self._referred_to(part)):
                cause = part if character in leaving else parts.character_part(character)
                return self._last_to_set(cause, since=0)
        return None

    def _referred_to(self, part: str) -> Iterable[str]:
        character, field = parts.split(part)
        if character and parts.is_extra(field):
            return [character] if self._now(part).value else []
        is_state = part.startswith(parts.SHARED) or field == parts.STATE
        return parts.strings_in(self._now(part).value) if is_state else []

    def _require_target(self, event: Event, character: str) -> None:
        if event.action == "undo" or character not in event.cast:
            raise Invalid.at("character", "event {number} has no such target", number=event.number)
        if any(parts.split(part)[0] == character for part in event.undone_parts):
            raise Stale("That has already been undone for {who}.", who=Who(character))

    def _require_allowed(self, events: list[Event], table: Table[Any, Any]) -> None:
        for event in events:
            if objection := self._objection(event, table):
                raise NotAllowed("Ask the GM. {objection}", objection=objection)

    def _objection(self, event: Event, table: Table[Any, Any]) -> str | None:
        sight = self.sight
        if sight.is_gm:
            return None
        if not may_undo(sight.seat, event):
            return "You can undo only your own moves, if they rolled and killed nothing."
        if event.scene != table.scene:
            return "That scene has ended."
        # An answer may have changed somebody else, but only ever on behalf of one's own.
        is_theirs = all(map(sight.plays, event.changed)) or (
            event.answers
            and any(map(sight.plays, event.cast))
            and all(map(sight.knows, event.changed))
        )
        if not is_theirs:
            return "That character is no longer yours."
        # Trying one answer after another would turn a roll into a choice, or probe a secret.
        if event.answers and self.history.get(number=event.answers).dice:
            return "That answer settled a roll."
        return None

    def _sets_numbers(self) -> bool:
        kinds = {parts.split(change.part)[1].partition(":")[0] for change in self.restored}
        return not kinds.isdisjoint({parts.STATE, Counter.kind, Tag.kind})

    def _blocked_by(self, blockers: list[Event], table: Table[Any, Any]) -> Blocked:
        seen = entries(self.sight, sorted(blockers, key=lambda event: event.number))
        names = [f"#{entry.number} ({entry.text.removesuffix('.')})" for entry in seen[:5]]
        if len(blockers) > len(names):
            names.append("more" if names else "the GM's moves")
        may_cascade = not any(self._objection(event, table) for event in blockers)
        return Blocked(
            "Later events build on that one: {names}. {remedy}",
            by=[entry.number for entry in seen] if may_cascade else [],
            names=names,
            remedy="They can be undone with it." if may_cascade else "Ask the GM to undo them.",
        )

    def _facts(self) -> Iterator[Fact]:
        yield phrases.UNDOES(numbers=sorted(self.unwound))
        earliest: dict[tuple[str | None, Shown], int] = {}
        for number, event in sorted(self.unwound.items()):
            restored = [change for change in self.restored if change.number == number]
            for character in event.cast:
                if not restored or any(_concerns(change, character) for change in restored):
                    earliest.setdefault((character, _secrecy(event, character)), number)
            if not event.cast or {parts.SCENE, parts.HOUSE_RULES} & {c.part for c in restored}:
                earliest.setdefault((None, _secrecy(event, None)), number)
        for (who, shown), number in earliest.items():
            if who:
                yield phrases.PUT_BACK(who=Who(who), number=number).but(shown=shown)
            else:
                yield phrases.TABLE_PUT_BACK(number=number).but(shown=shown)

    def _visibility_then(self) -> dict[str, Visibility]:
        """Undoing what happened out of sight stays out of sight."""
        then: dict[str, Visibility] = {}
        for event in self.unwound.values():
            for character, visibility in event.cast.items():
                then[character] = stricter(visibility, then.get(character, "full"))
        return then


def _secrecy(event: Event, character: str | None) -> Shown:
    """Undoing a secret is as secret. For nobody, that of the event as a whole."""
    if character in event.changed:
        shown: Shown = event.secrets.get(character, "all")
        return shown
    told = (fact for fact in event.facts if fact["key"] != phrases.UNDOES.key)
    return most_open(fact.get("shown", "all") for fact in told)


def _concerns(change: Change, character: str) -> bool:
    if change.part.startswith(parts.SHARED):
        return character in parts.strings_in([change.before, change.after])
    return parts.split(change.part)[0] == character
