import logging
import re

_RESET_KEY = re.compile(r"(?<=/password/reset/key/)[^/\s]+")


class FormatterWithoutKeys(logging.Formatter):
    """Django logs the path of a request that fails, and a password reset's is a password."""

    def format(self, record: logging.LogRecord) -> str:
        return _RESET_KEY.sub("...", super().format(record))
