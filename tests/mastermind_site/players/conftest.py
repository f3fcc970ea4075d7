import pytest


@pytest.fixture
def otter(guest):
    """The device's first player, who is the one playing."""
    return guest.add_player("Otter")


@pytest.fixture
def fox(guest, otter):
    return guest.add_player("Fox")
