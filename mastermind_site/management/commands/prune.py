from typing import Any

from django.core.management import BaseCommand, call_command
from django.utils import timezone

from games.middleware.visitors import REMEMBERED_FOR
from games.models import Player, Tally
from games.modes.rooms import moves as rooms
from mastermind_site.accounts import deleting, old_addresses


class Command(BaseCommand):
    help = "Deletes expired sessions and counts, old rooms, and guests not seen for a year."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("clearsessions")
        Tally.objects.filter(ends_at__lt=timezone.now()).delete()
        deleting.finish_deleting()
        old_addresses.forget_all()
        rooms.prune()

        gone = Player.objects.forgotten(since=timezone.localdate() - REMEMBERED_FOR)
        ids = list(gone.values_list("pk", flat=True))
        # One at a time, so that nobody's move waits long for the lock.
        pruned = sum(deleting.delete_guest(pk, among=gone) for pk in ids)
        self.stdout.write(f"Guests deleted: {pruned}")
