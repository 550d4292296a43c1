"""Keeps tokens out of the log, where a failed request's path or a traceback would put them."""

import logging
import re

# Every token ends in a counter and a signature of 43 characters.
SIGNATURE = re.compile(r"(?<=\d\.)[\w-]{43}", re.ASCII)


class WithoutTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SIGNATURE.sub("<hidden>", super().format(record))
