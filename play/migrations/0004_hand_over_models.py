"""The tables stay as they are. `journal` and `downtime` take the models over."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_new_secret_markup"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Occasion"), migrations.DeleteModel("Page")]
        ),
    ]
