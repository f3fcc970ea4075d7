from typing import Any

from games.moves import naming
from mastermind_site.accounts.models import User


def number_the_guest(
    *, instance: User, update_fields: frozenset[str] | None, **signal: Any
) -> None:
    """Receives `post_save`, since the admin and `createsuperuser` give names too."""
    if update_fields is None or "username" in update_fields:
        naming.make_way_for(instance.username)
