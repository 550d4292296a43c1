"""Stops work on an answer that nobody is waiting for any more."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import Any

from django.db import connection

_client_left: ContextVar[Event | None] = ContextVar("client_left", default=None)


class Abandoned(BaseException):
    """Not an `Exception`, so that nothing on the way out takes it for a fault to report."""


@contextmanager
def stopping_when(client_left: Event) -> Iterator[None]:
    """Once the event is set, the work inside ends at its next query or `stop_if_abandoned`."""
    token = _client_left.set(client_left)
    try:
        stop_if_abandoned()
        with connection.execute_wrapper(_before_query):
            yield
    finally:
        _client_left.reset(token)


def stop_if_abandoned() -> None:
    """For long work that makes no query. A transaction is always left to finish."""
    client_left = _client_left.get()
    if client_left and client_left.is_set() and not connection.in_atomic_block:
        raise Abandoned


def _before_query(execute: Callable[..., Any], *arguments: Any) -> Any:
    stop_if_abandoned()
    return execute(*arguments)
