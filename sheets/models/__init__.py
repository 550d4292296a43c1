from sheets.models.campaign import Campaign, Part
from sheets.models.character import Character
from sheets.models.event import Change, Event
from sheets.models.injury import Affliction, CriticalWound
from sheets.models.seat import Rejoin, Seat

__all__ = [
    "Affliction",
    "Campaign",
    "Change",
    "Character",
    "CriticalWound",
    "Event",
    "Part",
    "Rejoin",
    "Seat",
]
