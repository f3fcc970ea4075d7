import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0009_reasons_for_strikes"),
    ]

    operations = [
        migrations.RemoveIndex(model_name="leaderboardentry", name="places"),
        migrations.AlterField(
            model_name="leaderboardentry",
            name="average",
            field=models.FloatField(verbose_name="rows without luck"),
        ),
        migrations.AddField(
            model_name="leaderboardentry",
            name="missing",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="games to work out"),
        ),
        migrations.AddField(
            model_name="leaderboardentry",
            name="last_played_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="last game"),
        ),
        migrations.AddIndex(
            model_name="leaderboardentry",
            index=models.Index(
                fields=["rules_key", "average", "-games", "player", "last_played_at"], name="places"
            ),
        ),
        migrations.AddIndex(
            model_name="leaderboardentry",
            index=models.Index(
                condition=models.Q(missing__gt=0), fields=["missing"], name="waiting_entries"
            ),
        ),
    ]
