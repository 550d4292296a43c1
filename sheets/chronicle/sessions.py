"""Game sessions and scenes: starting, ending, naming and recapping them.

None of this is play, so none of it is an event. A GM who never bothers has one long session.
"""

from collections.abc import Mapping
from typing import cast

from django.utils import timezone

from rules.core import parts
from rules.core.refusals import NotFound, Stale
from sheets.models import Campaign, GameSession, Scene
from sheets.play.imports import IMPORT_COMMANDS
from sheets.storage.locking import locked, publish


def sessions_of(campaign: Campaign) -> list[GameSession]:
    """Oldest first. The last has not ended, and has no row until somebody bothers with it."""
    sessions = list(GameSession.objects.filter(campaign=campaign))
    if not sessions:
        return [GameSession(campaign=campaign, number=1, first_event=1)]
    last = sessions[-1]
    if last.last_event is None:
        return sessions
    following = GameSession(number=last.number + 1, first_event=last.last_event + 1)
    following.campaign = campaign
    return [*sessions, following]


def session_numbered(campaign: Campaign, number: int) -> GameSession:
    sessions = sessions_of(campaign)
    if not 1 <= number <= len(sessions):
        raise NotFound.at("session", "there is no session {number}", number=number)
    return sessions[number - 1]


def current_scene(campaign: Campaign) -> int:
    return cast(int, campaign.parts.get(name=parts.SCENE).value)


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
        session = sessions_of(campaign)[-1]
        if session.started_at:
            raise Stale("Session {number} is running. End it first.", number=session.number)
        if _has_play(session, campaign):
            _end(session, campaign)
            session = sessions_of(campaign)[-1]
        if name and session.name and seen is not None and session.name not in (name, seen):
            raise Stale("The name was changed elsewhere in the meantime.")
        session.name, session.started_at = name or session.name, timezone.now()
        session.save()
        publish(campaign)
    return session


def _has_play(session: GameSession, campaign: Campaign) -> bool:
    imports = (key for key, command in IMPORT_COMMANDS.items() if command.prepares)
    play = campaign.events.filter(session.events)
    play = play.exclude(action__in=[*campaign.game.preparations, *imports])
    return any(not event.is_undone for event in play.only("undone", "campaign").iterator())


def end_session(campaign: Campaign, number: int) -> GameSession:
    """Ending it again changes nothing."""
    with locked(campaign.pk) as campaign:
        campaign.require_open()
        session = session_numbered(campaign, number)
        if not session.has_ended:
            if not session.started_at and session.first_event > campaign.latest_event:
                raise Stale("Session {number} has not begun.", number=number)
            _end(session, campaign)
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
        for field, text in wanted.items():
            stored = getattr(chapter, field)
            if text in (stored, seen.get(field)):
                continue
            if seen.get(field, stored) != stored:
                raise Stale("The {field} was changed elsewhere in the meantime.", field=field)
            setattr(chapter, field, text)
        chapter.save()
        publish(campaign)
