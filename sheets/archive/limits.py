"""How large each kind of uploaded file may be."""

import re

MB = 1024 * 1024

# A campaign's export. Five years of weekly play is about 50,000 events.
CAMPAIGN_BYTES = 64 * MB
UNPACKED_BYTES = 512 * MB
LINE_BYTES = 8 * MB
STANDING_BYTES = 32 * MB
"""The table as it stands after any one event, which an import holds in memory."""
EVENTS = 500_000
LINES = 600_000
CHARACTERS = 20_000
SEATS = 1_000
NESTING = 32

CHARACTER_BYTES = 2 * MB

ROSTER_BYTES = 2 * MB
WORKBOOK_UNPACKED_BYTES = 20 * MB
ROSTER_ROWS = 500
ROSTER_COLUMNS = 200

PICTURE_BYTES = 8 * MB
PICTURE_PIXELS = 50_000_000

_UPLOADS = {
    r"/import|/api/v1/imports": CAMPAIGN_BYTES,
    r"/table/\w+/\w+/import-character|/api/v1/characters": CHARACTER_BYTES,
    r"/table/\w+/\w+/roster|/api/v1/roster": ROSTER_BYTES,
    r"/table/\w+/\w+/portrait|/api/v1/characters/\w+/portrait": PICTURE_BYTES,
}


def largest_body(path: str) -> int | None:
    """The limit for a route that takes a file. None for any other."""
    return next((most for route, most in _UPLOADS.items() if re.fullmatch(route, path)), None)
