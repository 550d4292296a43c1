from sheets.models.campaign import Campaign, Part
from sheets.models.character import Character
from sheets.models.chronicle import GameSession, Scene
from sheets.models.event import Change, Event
from sheets.models.imports import ImportJob
from sheets.models.injury import Affliction, CriticalWound
from sheets.models.portrait import Portrait
from sheets.models.seat import Rejoin, Seat

__all__ = [
    "Affliction",
    "Campaign",
    "Change",
    "Character",
    "CriticalWound",
    "Event",
    "GameSession",
    "ImportJob",
    "Part",
    "Portrait",
    "Rejoin",
    "Scene",
    "Seat",
]
