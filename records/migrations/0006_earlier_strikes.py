from uuid import UUID

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# As the admin's log has it, in the language of whoever struck.
STRUCK = ["Struck from the leaderboards.", "Tolto dalle classifiche.", "Fjernet fra ranglisterne."]


def note_earlier_strikes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Game, Strike = apps.get_model("games", "Game"), apps.get_model("records", "Strike")
    log = apps.get_model("admin", "LogEntry").objects.filter(change_message__in=STRUCK)
    solo = Game.objects.filter(kind="ordinary", match=None).exclude(outcome__in=["", "unplayed"])
    newest: dict[tuple[str, str], UUID] = {}
    for player, struck_at in log.order_by("action_time").values_list("object_id", "action_time"):
        struck = solo.filter(player=player, started_at__lt=struck_at).order_by("started_at")
        newest |= {(player, key): pk for key, pk in struck.values_list("rules_key", "pk")}
    Strike.objects.bulk_create(Strike(game_id=pk) for pk in newest.values())


class Migration(migrations.Migration):
    dependencies = [("admin", "0001_initial"), ("records", "0005_strikes")]

    operations = [migrations.RunPython(note_earlier_strikes, migrations.RunPython.noop)]
