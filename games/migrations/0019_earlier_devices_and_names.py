from collections import Counter

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.models import names


def put_guests_on_their_devices(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    device, guests = apps.get_model("games", "Device"), apps.get_model("games", "Player").objects
    guests = guests.filter(user=None).exclude(token_hash__startswith="deleted ").order_by("pk")
    rows = guests.values_list("pk", "token_hash", "device_hash", "last_seen_on")
    device.objects.bulk_create(
        (
            device(player_id=pk, token_hash=added_to or own, last_seen_on=day)
            for pk, own, added_to, day in rows
        ),
        batch_size=500,
    )


def number_namesakes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An account has its name first, and then whoever came first."""
    players = apps.get_model("games", "Player").objects
    taken = Counter(
        apps.get_model(settings.AUTH_USER_MODEL).objects.values_list("name_key", flat=True)
    )
    named = list(players.exclude(name="").order_by("pk").only("name"))
    for player in named:
        player.name_key = names.key(player.name)
        taken[player.name_key] += 1
        player.name_number = taken[player.name_key]
    players.bulk_update(named, ["name_key", "name_number"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_devices")]

    operations = [
        migrations.RunPython(put_guests_on_their_devices),
        migrations.RunPython(number_namesakes),
    ]
