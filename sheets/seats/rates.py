"""Rate limits. Each worker counts in its own memory, so they cost no query."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.core.signing import BadSignature
from django.http import HttpRequest
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from rules.core.refusals import Refusal
from sheets import limits
from sheets.refusals import SlowDown

LOOPBACK = "loopback"

counts = MemoryStorage()
_limiter = FixedWindowRateLimiter(counts)


class Rate:
    def __init__(self, what: str, rate: str, loopback_shares: int = 1) -> None:
        self.what = what
        self.usual = usual = parse(rate)
        self.on_loopback = type(usual)(usual.amount * loopback_shares, usual.multiples)

    def spend(self, request: HttpRequest, key: str = "") -> None:
        """Count one against the visitor, or against `key`, and refuse once there are too many."""
        if settings.TWE_RATE_LIMITS:
            visitor = _visitor(request.META.get("REMOTE_ADDR", ""))
            rate = self.on_loopback if visitor == LOOPBACK else self.usual
            if not _limiter.hit(rate, self.what, key or visitor):
                raise self._refusal(rate, key or visitor)

    def forgive(self, request: HttpRequest) -> None:
        """Take back one `spend`, made before it was known that the attempt was a good one."""
        visitor = _visitor(request.META.get("REMOTE_ADDR", ""))
        rate = self.on_loopback if visitor == LOOPBACK else self.usual
        counts.decr(rate.key_for(self.what, visitor))

    def _refusal(self, rate: RateLimitItem, key: str) -> SlowDown:
        reset = _limiter.get_window_stats(rate, self.what, key).reset_time
        return SlowDown(self.what, max(1, math.ceil(reset - time.time())))


NEW_CAMPAIGNS = Rate("new campaigns", limits.NEW_CAMPAIGNS, limits.LOOPBACK_SHARES)
JOINS = Rate("attempts to join", limits.JOINS, limits.LOOPBACK_SHARES)
COMMANDS = Rate("commands", limits.COMMANDS, limits.LOOPBACK_SHARES)
WRONG_TOKENS = Rate("wrong links or tokens", limits.WRONG_TOKENS)
WRONG_HOST_PASSWORDS = Rate("wrong host passwords", limits.WRONG_PASSWORDS)
FAILED_LOGINS = Rate("failed logins", limits.WRONG_PASSWORDS)


@contextmanager
def counting_guesses(request: HttpRequest) -> Iterator[None]:
    """Counts a token that was never issued. A good one passes whatever came before it."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(refusal.__cause__, BadSignature):
            WRONG_TOKENS.spend(request)
        raise


@lru_cache(maxsize=4096)
def _visitor(address: str) -> str:
    """The server has already replaced a trusted proxy's address with its client's."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        parsed = parsed.ipv4_mapped or parsed
    if parsed.is_loopback:
        return LOOPBACK
    # One household has a whole /64 to pick IPv6 addresses from.
    return str(parsed if parsed.version == 4 else IPv6Network((int(parsed), 64), strict=False))
