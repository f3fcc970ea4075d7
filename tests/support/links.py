"""Player links, as a person reads them off a page."""

import re

from games.models import Player
from tests.support.games import Guest

PATH = r"/link/[A-Z]{12}/"


def link_from(guest):
    return re.search(PATH, guest.post("/players/link/").text)[0]


def named(name):
    """A device with one player."""
    device = Guest()
    device.player = device.add_player(name)
    return device


def second_device(first):
    device = Guest()
    assert device.post(link_from(first)).status_code == 302
    return device


def who_has(device):
    return [player.name for player in Player.objects.on_device(device.token_hash)]
