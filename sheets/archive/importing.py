"""Makes a new campaign from an export, or refuses and leaves no rows."""

from collections.abc import Iterator
from itertools import islice
from typing import IO, TypeVar

from pydantic import TypeAdapter

from rules.core import parts
from rules.core.refusals import Invalid
from sheets.archive import limits, records, unpacking
from sheets.archive.following import Follower
from sheets.archive.vetting import blaming
from sheets.limits import MOST_CHARACTERS, MOST_SEATS
from sheets.locking import writing
from sheets.models import Campaign, Event, GameSession, Scene, Seat
from sheets.play.deleting import delete_campaign, sweep_leftovers
from sheets.play.rebuilding import Rebuilding
from sheets.portraits import images, storing
from sheets.refusals import TooLarge

RECORD: TypeAdapter[records.Record] = TypeAdapter(records.Record)
ORDER = ("seat", "event", "session", "scene", "portrait", "end")
R = TypeVar("R")


def import_campaign(file: IO[bytes]) -> Seat:
    """Returns the GM's seat. The file must be seekable: it is read twice."""
    sweep_leftovers()
    unpacking.survey(file)
    reader = _Reader(unpacking.lines(file))
    heading = reader.heading
    seats = _read_seats(reader)
    with blaming("file: line 1: house_rules"):
        follower = Follower(reader.game, heading.house_rules, {seat.public_id for seat in seats})
    campaign = Campaign(
        name=heading.name,
        system=heading.game,
        is_closed=heading.is_closed,
        created_at=heading.created_at,
    )
    rebuilding = Rebuilding(campaign, seats, heading.house_rules)
    try:
        _read_events(reader, follower, rebuilding)
        _require_room(rebuilding)
        rebuilding.write_table()
        _read_chapters(reader, follower, rebuilding)
        _read_portraits(reader, rebuilding)
        reader.finish()
        rebuilding.reveal()
    except Exception:
        delete_campaign(campaign)
        raise
    return next(seat for seat in seats if seat.is_gm)


class _Reader:
    """An export's records, which come in runs of one type."""

    def __init__(self, lines: Iterator[tuple[int, bytes]]) -> None:
        self._lines = lines
        self._number, line = next(lines, (1, b""))
        self._count = 1
        self.size = 0
        """Of the line last read."""
        self.game = unpacking.identify(line + _spilled(line, lines), records.CAMPAIGN_FORMAT)
        with blaming(self.place):
            self.heading = records.Heading.model_validate_json(line)
        if self.heading.events > limits.EVENTS:
            raise TooLarge("file: it has more than {most:,} events", most=limits.EVENTS)
        self._next = self._read()

    @property
    def place(self) -> str:
        return f"file: line {self._number}"

    def run_of(self, kind: type[R]) -> Iterator[R]:
        while isinstance(self._next, kind):
            yield self._next
            self._next = self._read()

    def finish(self) -> None:
        if not isinstance(self._next, records.End):
            raise self.contradiction(f"records must come in the order {', '.join(ORDER)}")
        if self._next.lines != self._count or next(self._lines, None):
            raise self.contradiction("lines have been added to the file or lost from it")

    def contradiction(self, cause: str) -> Invalid:
        return Invalid("{place}: {cause}", place=self.place, cause=cause)

    def _read(self) -> records.Record:
        self._number, line = next(self._lines, (self._number, b""))
        if not line.endswith(b"}") and not next(self._lines, None):
            raise Invalid("file: it is cut short at line {number}", number=self._number)
        self._count, self.size = self._count + 1, len(line)
        with blaming(self.place):
            return RECORD.validate_json(line)


def _spilled(line: bytes, lines: Iterator[tuple[int, bytes]]) -> bytes:
    """The start of a character's file, which is indented, so that it is named for what it is."""
    return b"".join(text for _, text in islice(lines, 3)) if line == b"{" else b""


def _read_seats(reader: _Reader) -> list[Seat]:
    seats: dict[str, Seat] = {}
    for record in reader.run_of(records.SeatRecord):
        if record.id in seats:
            raise reader.contradiction("two seats have this id")
        if len(seats) == limits.SEATS:
            raise TooLarge("file: it has more than {most:,} seats", most=limits.SEATS)
        seats[record.id] = Seat(public_id=record.id, **record.model_dump(exclude={"type", "id"}))
    if [seat.is_revoked for seat in seats.values() if seat.is_gm] != [False]:
        raise Invalid("file: it must have exactly one GM's seat, and that not revoked")
    return list(seats.values())


def _read_events(reader: _Reader, follower: Follower, rebuilding: Rebuilding) -> None:
    for record in reader.run_of(records.EventRecord):
        if record.number > reader.heading.events:
            raise reader.contradiction("there are more events than the first line says")
        with blaming(reader.place):
            follower.follow(record)
        fields = {name: value for name, value in record if name not in ("type", "seat", "changes")}
        settings = {change.part: (change.value, change.set_by) for change in record.changes}
        rebuilding.add(Event(seat=rebuilding.seats[record.seat], **fields), settings, reader.size)
    if follower.number != reader.heading.events:
        raise reader.contradiction(f"event {follower.number + 1} was due here")
    with blaming("file: the table after the last event"):
        follower.rehearse()


def _require_room(rebuilding: Rebuilding) -> None:
    """An import is no way round the limits that hold in play."""
    characters = sum(not each.is_removed for each in rebuilding.characters.values())
    seats = sum(not each.is_revoked for each in rebuilding.seats.values())
    if characters > MOST_CHARACTERS or seats > MOST_SEATS:
        raise TooLarge(
            "file: a campaign holds at most {characters:,} characters and {seats:,} seats",
            characters=MOST_CHARACTERS,
            seats=MOST_SEATS,
        )


def _read_chapters(reader: _Reader, follower: Follower, rebuilding: Rebuilding) -> None:
    campaign = rebuilding.campaign
    number, first_event = 1, 1
    for session in reader.run_of(records.SessionRecord):
        last = follower.number if session.last_event is None else session.last_event
        if (session.number, session.first_event) != (number, first_event):
            raise reader.contradiction("a session must start where the one before it ended")
        if not first_event - 1 <= last <= follower.number:
            raise reader.contradiction("the session ends before it starts, or after the last event")
        rebuilding.write([GameSession(campaign=campaign, **session.model_dump(exclude={"type"}))])
        number, first_event = number + 1, 0 if session.last_event is None else last + 1
    number = 0
    for scene in reader.run_of(records.SceneRecord):
        if not number < scene.number <= follower.number + follower.values[parts.SCENE]:
            raise reader.contradiction("scenes must be in order, and have been played")
        rebuilding.write([Scene(campaign=campaign, **scene.model_dump(exclude={"type"}))])
        number = scene.number


def _read_portraits(reader: _Reader, rebuilding: Rebuilding) -> None:
    for record in reader.run_of(records.PortraitRecord):
        character = rebuilding.characters.get(record.character)
        if character is None or character.portrait:
            raise reader.contradiction("this is nobody's portrait, or somebody's second")
        with blaming(reader.place):
            image = images.as_portrait(record.image)
        with writing():
            storing.attach(character, image)
