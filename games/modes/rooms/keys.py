"""A room's key."""

from games import keys

LENGTH = 5


def draw_key() -> str:
    return keys.draw(LENGTH)


def read_key(text: str) -> str | None:
    return keys.read(text, length=LENGTH, in_a_link_after="/rooms/")
