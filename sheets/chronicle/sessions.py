"""Game sessions and scenes: starting, ending, naming and recapping them.

None of this is play, so none of it is an event. A GM who never bothers has one long session.
"""

from collections.abc import Mapping

from django.db.models import QuerySet
from django.utils import timezone

from rules.core.extras.rolls import RollDice
from rules.core.loans import ReturnCharacter, loans_in
from rules.core.refusals import NotFound, Stale
from sheets.chronicle.story import as_a_post, recap_of
from sheets.discord import outbox
from sheets.models import Campaign, Event, GameSession, Scene, Seat
from sheets.play import submit
from sheets.play.imports import IMPORT_COMMANDS
from sheets.storage.locking import locked, publish
from sheets.storage.sessions import current_scene, running_session, sessions_of
from sheets.storage.tables import read_board
from sheets.storage.texts import merge_texts


def session_numbered(campaign: Campaign, number: int) -> GameSession:
    sessions = sessions_of(campaign)
    if not 1 <= number <= len(sessions):
        raise NotFound.at("session", "there is no session {number}", number=number)
    return sessions[number - 1]


def scene_numbered(campaign: Campaign, number: int) -> Scene:
    # Undoing the end of a scene leaves events in a scene beyond the current one.
    played = campaign.events.filter(scene=number)
    if not (0 < number <= current_scene(campaign) or played.exists()):
        raise NotFound.at("scene", "there is no scene {number}", number=number)
    found = Scene.objects.filter(campaign=campaign, number=number).first()
    return found or Scene(campaign=campaign, number=number)


def scenes_in(session: GameSession | None, campaign: Campaign) -> range:
    """Without a session, those of the whole campaign."""
    events = campaign.events.filter(session.events) if session else campaign.events.all()
    scenes = events.values_list("scene", flat=True)
    ends = [scenes.order_by("number").first(), scenes.order_by("-number").first()]
    ends.append(None if session and session.has_ended else current_scene(campaign))
    numbers = [number for number in ends if number]
    return range(min(numbers), max(numbers) + 1) if numbers else range(0)


def start_session(campaign: Campaign, name: str = "", seen: str | None = None) -> GameSession:
    """What was only prepared since the last session joins this one. Play becomes its own."""
    with locked(campaign.pk) as campaign:
        campaign.require_open()
        session = running_session(campaign)
        if session.started_at:
            raise Stale("Session {number} is running. End it first.", number=session.number)
        if _has_play(session, campaign):
            _end(session, campaign)
            session = running_session(campaign)
        if name and session.name and seen is not None and session.name not in (name, seen):
            raise Stale("The name was changed elsewhere in the meantime.")
        session.name, session.started_at = name or session.name, timezone.now()
        session.save()
        publish(campaign)
    return session


def play_in(session: GameSession, campaign: Campaign) -> QuerySet[Event]:
    """Its events, without those that only prepare, and loose dice, which anybody may toy with."""
    imports = (key for key, command in IMPORT_COMMANDS.items() if command.prepares)
    events = campaign.events.filter(session.events)
    return events.exclude(action__in=[*campaign.game.preparations, *imports, RollDice.key()])


def _has_play(session: GameSession, campaign: Campaign) -> bool:
    play = play_in(session, campaign).only("undone", "campaign")
    return any(not event.is_undone for event in play.iterator())


def end_session(gm: Seat, number: int) -> GameSession:
    """Lent characters go back, and its recap is posted. Ending it again changes nothing."""
    with locked(gm.campaign_id) as campaign:
        campaign.require_open()
        session = session_numbered(campaign, number)
        if not session.has_ended:
            if not session.started_at and session.first_event > campaign.latest_event:
                raise Stale("Session {number} has not begun.", number=number)
            if loans_in(read_board(campaign).table):
                submit(gm, ReturnCharacter(action="return_character"))
                campaign.refresh_from_db()
            _end(session, campaign)
            if outbox.webhook_of(campaign):
                outbox.queue(campaign, as_a_post(session, recap_of(campaign, session)))
            publish(campaign)
    return session


def _end(session: GameSession, campaign: Campaign) -> None:
    session.last_event, session.ended_at = campaign.latest_event, timezone.now()
    session.save()


FINDERS = {"session": session_numbered, "scene": scene_numbered}


def write_chapter(
    campaign: Campaign, kind: str, number: int, wanted: Mapping[str, str], seen: Mapping[str, str]
) -> None:
    """Set a name or recap. `seen` has what the writer saw, so nobody's words are overwritten."""
    with locked(campaign.pk) as campaign:
        campaign.require_open()
        chapter = FINDERS[kind](campaign, number)
        merge_texts(chapter, wanted, seen)
        chapter.save()
        publish(campaign)
