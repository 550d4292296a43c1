"""Sends one message to a webhook, and says what its answer means."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import httpx

from sheets.discord import addresses

TIMEOUT = httpx.Timeout(12, connect=4, write=4, pool=None)
LONGEST_WAIT = 3600.0
SUPPRESS_EMBEDS = 4
# Discord's own codes, which come in the body of a refusal.
BLOCKED = (200_000, 240_000)
NEEDS_A_THREAD = 220_001
STOPPED_BY = {
    401: "Discord does not accept this address. Copy the webhook's address again.",
    403: "Discord does not let this webhook post. Check its channel's settings.",
    404: "The webhook has been deleted in Discord. Make a new one, and paste its address.",
}


@dataclass(frozen=True)
class Answer:
    outcome: Literal["sent", "skipped", "busy", "failed", "refused"]
    """It is tried again if Discord is `busy` or it `failed`. Once it is `refused`, nothing is."""
    trouble: str = ""
    wait: float = 0
    """The seconds that Discord asks for before the next."""


def send(url: str, content: str) -> Answer:
    if not addresses.is_allowed(url):
        return Answer("refused", "This server's host no longer allows that address.")
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    # Without `wait`, Discord answers before it has saved the message, and reports no failure.
    address = httpx.URL(url).copy_set_param("wait", "true")
    try:
        return _read(_client(uses_proxy=addresses.is_discords(url)).post(address, json=body))
    except (httpx.HTTPError, httpx.InvalidURL):
        return Answer("failed", "Discord cannot be reached.")


@cache
def _client(*, uses_proxy: bool) -> httpx.Client:
    return httpx.Client(timeout=TIMEOUT, follow_redirects=False, trust_env=uses_proxy)


def _read(response: httpx.Response) -> Answer:
    status, headers, body = response.status_code, response.headers, _body(response)
    if response.is_success:
        is_spent = headers.get("X-RateLimit-Remaining") == "0"
        return Answer("sent", wait=_seconds(headers.get("X-RateLimit-Reset-After")) * is_spent)
    if status == 429:
        wait = _seconds(body.get("retry_after")) or _seconds(headers.get("Retry-After")) or 1
        return Answer("busy", "Discord has asked for a pause." if wait > 60 else "", wait)
    if response.is_server_error or status == 408:
        return Answer("failed", f"Discord is not working just now (HTTP {status}).")
    if body.get("code") in BLOCKED:
        return Answer("skipped", "Discord's moderation blocked a post, so it was left out.")
    if body.get("code") == NEEDS_A_THREAD:
        return Answer(
            "refused", "The channel is a forum. End the address with ?thread_id= and a post's id."
        )
    if status < 400:
        return Answer("refused", "The address redirects elsewhere, and redirects are not followed.")
    return Answer("refused", STOPPED_BY.get(status, f"Discord refused a post (HTTP {status})."))


def _body(response: httpx.Response) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(body := response.json(), dict):
            return body
    return {}


def _seconds(given: Any) -> float:
    with suppress(TypeError, ValueError):
        if float(given) > 0:
            return min(float(given), LONGEST_WAIT)
    return 0
