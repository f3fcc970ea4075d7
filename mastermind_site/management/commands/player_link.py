from argparse import ArgumentParser
from typing import Any
from urllib.parse import urljoin

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games import moves
from games.models import Player, names
from mastermind_site.accounts.models import User
from mastermind_site.players import links
from mastermind_site.serving import last_address


class Command(BaseCommand):
    help = "Prints a link that puts a player on one more device, or sets an account's password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="*", help="with none, it opens a sheet of all players")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        player = _find(" ".join(name)) if name else None
        link = links.make(player)
        if player is None:
            does = "opens a sheet with a link for each named player"
        elif player.user:
            does = f"sets a new password for {player}"
        else:
            does = f"puts {player} on the device that opens it"
        self.stdout.write(f"This link {does}. It works once, for {links.MINUTES} minutes:")
        self.stdout.write(urljoin(settings.SITE_URL or last_address.read().url, link.path))
        self.stdout.write(f"Its key, to type under You, is {link.key_to_type}")


def _find(name: str) -> Player:
    """By the name that lists show, which for a namesake has a number."""
    if user := User.objects.filter(name_key=names.key(name)).first():
        return moves.store_player(player=Player(user=user))
    plain, _bracket, number = names.tidy(name).removesuffix(")").rpartition("(")
    if number.isdecimal() and (found := Player.objects.called(plain).filter(name_number=number)):
        return found.get()
    guests = list(Player.objects.called(name).order_by("name_number")[:10])
    if not guests:
        raise CommandError(f"Nobody is called {name}. Leave the name out to see all players.")
    if len(guests) > 1:
        choices = (
            f'"{one.name} ({one.name_number})", last seen {one.last_seen_on}' for one in guests
        )
        raise CommandError("Several have that name. Give one of these:\n" + "\n".join(choices))
    return guests[0]
