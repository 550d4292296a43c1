"""What a seat may see. Pages, sockets, the API and the archive all read through here.

Every view is built from an allow-list: a field appears only where a line here puts it.
"""

from sheets.seeing.sight import Cast, SeatSight
from sheets.seeing.timeline import stricter

__all__ = ["Cast", "SeatSight", "stricter"]
