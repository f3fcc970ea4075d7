from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0019_earlier_devices_and_names")]

    operations = [migrations.RemoveField(model_name="player", name="device_hash")]
