"""What `serve` does to the stored data as it starts. It deletes no player, game or room."""

from collections.abc import Callable
from contextlib import suppress

from django.core.management import call_command
from django.db import DatabaseError
from django.utils import timezone

from games.models import Tally
from mastermind_site.accounts import deleting, old_addresses


def delete_what_has_expired() -> None:
    call_command("clearsessions")
    Tally.objects.filter(ends_at__lt=timezone.now()).delete()


AT_START: list[Callable[[], object]] = [
    delete_what_has_expired,
    deleting.finish_deleting,
    old_addresses.forget_all,
]


def at_start() -> None:
    for job in AT_START:
        # A database that can only be read is still served, and the next start tries again.
        with suppress(DatabaseError):
            job()
