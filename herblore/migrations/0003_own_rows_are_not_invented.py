from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("herblore", "0002_switches_and_name_order"),
    ]

    operations = [
        migrations.AlterField(
            model_name="herb",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
        migrations.AlterField(
            model_name="part",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
    ]
