from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cities", "0003_doubled_hands"),
    ]

    operations = [
        migrations.AlterField(
            model_name="blockkind",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
        migrations.AlterField(
            model_name="city",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
    ]
