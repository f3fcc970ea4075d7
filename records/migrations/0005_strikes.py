import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_earlier_looks"),
        ("records", "0004_indexes_for_sorting_by_rows"),
    ]

    operations = [
        migrations.CreateModel(
            name="Strike",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.game",
                    ),
                ),
            ],
            options={"default_permissions": ()},
        ),
    ]
