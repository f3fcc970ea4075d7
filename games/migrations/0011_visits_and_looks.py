import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_indexes_for_the_admins_filters"),
    ]

    operations = [
        migrations.RenameField(
            model_name="player", old_name="last_move_on", new_name="last_seen_on"
        ),
        migrations.AlterField(
            model_name="player",
            name="last_seen_on",
            field=models.DateField(
                default=django.utils.timezone.localdate, verbose_name="last seen"
            ),
        ),
        migrations.CreateModel(
            name="Look",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("row", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="looks",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("game", "row"), name="one_look_per_row")
                ],
            },
        ),
    ]
