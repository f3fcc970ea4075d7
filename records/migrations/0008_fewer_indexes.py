from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0007_leaderboard_entries"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="record",
            name="records_by_fewest_rows",
        ),
        migrations.RemoveIndex(
            model_name="record",
            name="records_by_most_rows",
        ),
    ]
