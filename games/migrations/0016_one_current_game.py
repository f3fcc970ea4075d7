from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_a_match_is_a_kind"),
    ]

    operations = [
        migrations.RemoveConstraint(model_name="game", name="one_game_per_number_in_a_match"),
        migrations.RemoveField(model_name="game", name="match"),
        migrations.RemoveField(model_name="game", name="number"),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_current", True)),
                fields=("player",),
                name="one_current_game",
            ),
        ),
    ]
