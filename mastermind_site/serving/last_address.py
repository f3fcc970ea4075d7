"""Where the site was last served. Browsers keep their cookies by address, so a change matters."""

import json
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings

FILE = "address.json"


class LastAddress(NamedTuple):
    host: str = ""  # on the network, at the last start that found one
    url: str = "http://localhost:8000/"  # the best that the very last start had


def read() -> LastAddress:
    with suppress(OSError, ValueError, TypeError):
        return LastAddress(**json.loads((settings.DATA_DIR / FILE).read_bytes()))
    return LastAddress()


def write(address: LastAddress) -> None:
    with suppress(OSError):  # A full disk is still served.
        (settings.DATA_DIR / FILE).write_text(json.dumps(address._asdict()))
