from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from games import registry
from games.middleware.visitors import REMEMBERED_FOR
from games.models import Player
from mastermind_site.accounts import deleting
from mastermind_site.storage import housekeeping


class Command(BaseCommand):
    help = "Deletes expired sessions and counts, old rooms, and guests not seen for a year."

    def handle(self, *args: Any, **options: Any) -> None:
        housekeeping.delete_what_is_left_over()
        for mode in registry.modes:
            mode.prune()

        gone = Player.objects.forgotten(since=timezone.localdate() - REMEMBERED_FOR)
        ids = list(gone.values_list("pk", flat=True))
        # One at a time, so that nobody's move waits long for the lock.
        pruned = sum(deleting.delete_guest(pk, among=gone) for pk in ids)
        self.stdout.write(f"Guests deleted: {pruned}")
