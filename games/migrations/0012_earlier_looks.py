from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def note_earlier_looks(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """In a match, help that was not the coach's was a look. Its row was not stored."""
    game, look = apps.get_model("games", "Game"), apps.get_model("games", "Look")
    looked = Q(helped=True, coached=False) | Q(codebreaker_looked=True)
    ids = game.objects.filter(looked, match__isnull=False).values_list("pk", flat=True)
    look.objects.bulk_create((look(game_id=pk) for pk in ids), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_visits_and_looks"),
    ]

    operations = [
        migrations.RunPython(note_earlier_looks, migrations.RunPython.noop),
    ]
