from argparse import ArgumentParser
from typing import Any
from urllib.parse import urljoin

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from mastermind_site.players import finding, links
from mastermind_site.serving import last_address


class Command(BaseCommand):
    help = "Prints a link that puts a player on one more device, or sets an account's password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="*", help="with none, it opens a sheet of all players")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        try:
            player = finding.player_called(" ".join(name)) if name else None
        except ValidationError as error:
            raise CommandError(
                f"{error.messages[0]}\nWith no name, you get all players."
            ) from error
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
