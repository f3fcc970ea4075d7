"""What `serve` does to the stored data as it starts. It deletes nothing that anyone has played."""

from contextlib import suppress

from django.core.management import call_command
from django.db import DatabaseError
from django.utils import timezone

from games import registry
from games.models import RateLimitCount
from mastermind_site.accounts import deleting, email_copies
from mastermind_site.players import links


def delete_what_is_left_over() -> None:
    call_command("clearsessions")
    RateLimitCount.objects.filter(ends_at__lt=timezone.now()).delete()
    links.delete_old_ones()
    deleting.finish_deleting()
    email_copies.forget_all()


def at_start() -> None:
    for job in (*(mode.site_has_started for mode in registry.modes), delete_what_is_left_over):
        # A database that can only be read is still served, and the next start tries again.
        with suppress(DatabaseError):
            job()
