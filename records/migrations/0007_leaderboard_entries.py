from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def rename_the_permissions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """So that whoever was given one keeps it."""
    ours = apps.get_model("auth", "Permission").objects.filter(content_type__app_label="records")
    for action in ("view", "strike"):
        ours.filter(codename=f"{action}_standing").update(codename=f"{action}_leaderboardentry")


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("records", "0006_earlier_strikes"),
    ]

    operations = [
        migrations.RenameModel("Standing", "LeaderboardEntry"),
        migrations.AlterModelOptions(
            name="leaderboardentry",
            options={
                "default_permissions": ("view",),
                "permissions": [
                    ("strike_leaderboardentry", "Can strike results from the leaderboards")
                ],
                "verbose_name": "leaderboard entry",
                "verbose_name_plural": "leaderboard entries",
            },
        ),
        migrations.RunPython(rename_the_permissions),
    ]
