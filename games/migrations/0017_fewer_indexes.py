from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_one_current_game"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="newest_games_by_rules",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="newest_games_by_outcome",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="newest_helped_games",
        ),
    ]
