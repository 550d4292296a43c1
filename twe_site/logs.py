"""What stays out of the log."""

import logging
import re
from asyncio import CancelledError

# Every token ends in a counter and a signature of 43 characters.
SIGNATURE = re.compile(r"(?<=\d\.)[\w-]{43}", re.ASCII)


class WithoutTokens(logging.Formatter):
    """A failed request's path, or a traceback, may hold one."""

    def format(self, record: logging.LogRecord) -> str:
        return SIGNATURE.sub("<hidden>", super().format(record))


class WithoutCancellations(logging.Filter):
    """A request that Ctrl-C cuts short is no fault, and needs no traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))
