import pytest

from tests.support import rooms


@pytest.fixture
def three(db):
    """Otter, who is the host, Fox and Wren, in the lobby."""
    return rooms.gather(3)


@pytest.fixture
def racing(three):
    """The same three in round 1, whose secret is 1234."""
    rooms.start(three[0].seat)
    return three
