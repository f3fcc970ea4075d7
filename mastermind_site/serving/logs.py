import logging
import re

_KEY = re.compile(r"(/password/reset/key/|/link/)[^/\s]+")


class FormatterWithoutKeys(logging.Formatter):
    """Django logs the path of a request that fails, and some paths are as good as passwords."""

    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub(r"\1...", super().format(record))
