"""The databases that releases have made."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "data" / "stored"


def token_of(guest):
    return guest.ljust(43, "_")
