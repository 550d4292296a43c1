"""How much one campaign may hold, and how fast one visitor may act."""

from datetime import timedelta

from sheets.archive import limits as uploads

BODY_BYTES = 1024 * 1024
MOST_CHARACTERS = 1000
MOST_SEATS = 200
MOST_SOCKETS_A_SEAT = 100
MOST_SOCKETS_A_TABLE = 300
SAMPLE_LIFETIME = timedelta(days=1)
"""Since the sample table last changed."""

NEW_CAMPAIGNS = "60 per hour"
JOINS = "300 per hour"
COMMANDS = "1200 per minute"
WRONG_TOKENS = "120 per minute"
WRONG_PASSWORDS = "20 per 10 minutes"

LOOPBACK_SHARES = 20
"""Loopback is the host's own scripts, or every player behind a tunnel that does not name them."""


def largest_body(path: str) -> int:
    return uploads.largest_body(path) or BODY_BYTES
