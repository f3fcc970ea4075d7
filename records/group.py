"""The "Record keepers" group, which every `migrate` sets to just these rights."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.db.models import Q

NAME = "Record keepers"
RIGHTS = {
    "games": ["view_player", "view_game", "view_guess", "view_hint"],
    "records": [
        "view_record",
        "delete_record",
        "rebuild_record",
        "view_leaderboardentry",
        "strike_leaderboardentry",
    ],
}


def create_record_keepers(*, sender: AppConfig, using: str, **signal: Any) -> None:
    apps = signal.get("apps", installed)
    try:
        groups = apps.get_model("auth", "Group").objects.using(using)
        permissions = apps.get_model("auth", "Permission").objects.using(using)
    except LookupError:  # a partial migration, which has not made these tables
        return
    wanted = Q()
    for app, codenames in RIGHTS.items():
        # Django makes the permissions on this same signal, but perhaps after us.
        create_permissions(installed.get_app_config(app), verbosity=0, using=using, apps=apps)
        wanted |= Q(content_type__app_label=app, codename__in=codenames)
    group, _created = groups.get_or_create(name=NAME)
    group.permissions.set(permissions.filter(wanted))
