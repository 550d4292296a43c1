"""Works through one webhook's outbox, in order."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import close_old_connections
from django.utils import timezone

from sheets.discord import transport
from sheets.discord.messages import next_message
from sheets.models import Post, Webhook
from sheets.refusals import NoSeat
from sheets.storage.locking import locked, publish, write_transaction

CLAIM = timedelta(seconds=25)
"""Longer than a request can take. A worker that is killed meanwhile holds up posting this long."""
LONGEST_PAUSE = 60
QUIET_FAILURES = 2
"""So many in a row are not worth telling the GM."""


def send_next(key: int) -> bool:
    """Deals with one message. False if there is none, or it is not this worker's turn."""
    until = timezone.now() + CLAIM
    with write_transaction():
        # Of two workers that get here together, the update finds the row for only one.
        if not Webhook.objects.filter(pk=key).due().update(claimed_until=until):
            return False
        webhook = Webhook.objects.select_related("campaign").get(pk=key)
    changes, sent, is_done = _send(webhook)
    # The lock refuses if the campaign has been deleted meanwhile.
    with suppress(NoSeat), locked(webhook.campaign_id) as campaign:
        rows = Webhook.objects.filter(pk=key)
        if sent:
            sent.delete()
        # The GM may have moved the cursor further, by choosing other posts.
        rows.filter(cursor__lt=webhook.cursor).update(cursor=webhook.cursor)
        rows.filter(claimed_until=until).update(claimed_until=timezone.now(), **changes)
        if changes.get("trouble", webhook.trouble) != webhook.trouble:
            publish(campaign)
    return not is_done


def _send(webhook: Webhook) -> tuple[dict[str, Any], Post | None, bool]:
    """Moves its cursor. Returns its other changes, the post that is sent, and whether to rest."""
    campaign, cursor = webhook.campaign, webhook.cursor
    post = campaign.posts.order_by("after_event", "pk").first()
    last = post.after_event if post else campaign.latest_event
    if cursor < last and webhook.posts != Webhook.Posts.RECAPS:
        (content, cursor), post = next_message(webhook, last), None
    elif post:
        content = post.content
    else:
        return {}, None, True
    if not content:
        webhook.cursor = cursor
        return {}, None, False
    # A slow Discord must not keep a connection from play.
    close_old_connections()
    answer = transport.send(webhook.url, content)
    if answer.outcome not in ("sent", "skipped"):
        return _changes(webhook, answer), None, True
    webhook.cursor = cursor
    return _changes(webhook, answer), post, False


def _changes(webhook: Webhook, answer: transport.Answer) -> dict[str, Any]:
    now, wait, trouble = timezone.now(), answer.wait, answer.trouble
    failures = webhook.failures + 1 if answer.outcome in ("failed", "refused") else 0
    if answer.outcome == "failed":
        wait = min(2 ** min(failures - 1, 10), LONGEST_PAUSE)
        trouble = f"{trouble} Posts wait, and are tried again." * (failures > QUIET_FAILURES)
    return {
        "retry_at": now + timedelta(seconds=wait),
        "failures": failures,
        "trouble": trouble,
        "is_stopped": answer.outcome == "refused",
        "posted_at": now if answer.outcome == "sent" else webhook.posted_at,
    }
