from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def sort_the_games(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    game, in_match = apps.get_model("games", "Game"), apps.get_model("games", "GameInMatch")
    # Those with a board of their own were all marked as current.
    game.objects.exclude(kind_name__in=("ordinary", "computer")).update(is_current=False)
    for_two = game.objects.filter(match__isnull=False)
    in_match.objects.bulk_create(
        (
            in_match(game_id=pk, match_id=match, number=number)
            for pk, match, number in for_two.values_list("pk", "match", "number")
        ),
        batch_size=500,
    )
    for_two.update(kind_name="match")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_plain_names"),
    ]

    operations = [
        migrations.RunPython(sort_the_games),
    ]
