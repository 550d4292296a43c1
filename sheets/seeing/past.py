"""The table as one seat may see it after an earlier event."""

from dataclasses import replace
from typing import Any

from rules.core.refusals import NotFound
from rules.core.table import Table
from sheets.models import Seat
from sheets.seeing.sight import Cast, SeatSight
from sheets.storage import history


def look_back(seat: Seat, number: int) -> tuple[Table[Any, Any], SeatSight]:
    campaign = seat.campaign
    if number > campaign.latest_event:
        raise NotFound.at("at", "the latest event is {number}", number=campaign.latest_event)
    players = dict(campaign.seats.players().values_list("public_id", "name"))
    portraits = dict(campaign.characters.exclude(portrait="").values_list("public_id", "portrait"))
    table = replace(history.table_at(campaign, number), players=players, portraits=portraits)
    cast = Cast(campaign)
    cast.fetch(table.characters)
    # Whoever may know of them then goes by the name that they had then.
    cast.update({c.id: cast[c.id]._replace(name=c.profile.name) for c in table.characters.values()})
    then = {each.id: each.profile.visibility for each in table.characters.values()}
    return table, SeatSight(seat, cast, then)
