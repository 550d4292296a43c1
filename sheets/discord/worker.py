"""Looks for webhooks with something to post, and gives each a thread for as long as it has."""

import logging
import time
from contextlib import suppress
from threading import Event, Semaphore, Thread

from django.db import Error as DatabaseError
from django.db import connection

from sheets.discord.sender import send_next
from sheets.models import Webhook
from sheets.storage import notify

PAUSE_SECONDS = 1
"""Between two looks. What happens within it shares a message."""
IDLE_SECONDS = 60
MOST_AT_ONCE = 8
PARTING_SECONDS = 3

logger = logging.getLogger(__name__)
_changed, _stopping = Event(), Event()
_free = Semaphore(MOST_AT_ONCE)


def post_to_webhooks() -> None:
    """It needs its own thread. An idle server is left alone until a campaign changes."""
    notify.listeners.append(lambda campaign, row: _changed.set())
    while not _stopping.wait(PAUSE_SECONDS):
        _changed.clear()
        has_news = True
        with suppress(DatabaseError):
            has_news = _start_senders()
        connection.close()
        if not has_news:
            _changed.wait(IDLE_SECONDS)


def stop() -> None:
    """A message that has been sent but not noted would be sent again, so it gets a moment."""
    _stopping.set()
    deadline = time.monotonic() + PARTING_SECONDS
    for _ in range(MOST_AT_ONCE):
        _free.acquire(timeout=max(0, deadline - time.monotonic()))


def _start_senders() -> bool:
    """Whether any has something to post, now or after a wait."""
    with_news = Webhook.objects.with_news()
    if not with_news.exists():
        return False
    due = list(with_news.due().order_by("claimed_until").values_list("pk", flat=True))
    connection.close()
    for key in due:
        _free.acquire()
        Thread(target=_send_all, args=[key], name="webhook", daemon=True).start()
    return True


def _send_all(key: int) -> None:
    try:
        while not _stopping.is_set() and send_next(key):
            pass
    except DatabaseError:
        pass
    except Exception:
        logger.exception("Could not post to webhook %s", key)
    finally:
        connection.close()
        _free.release()
