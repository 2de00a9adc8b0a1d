import campaigns.text.alphabet
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0005_colour"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="character",
            options={
                "ordering": [campaigns.text.alphabet.NameOrder("name"), "pk"],
                "verbose_name_plural": "characters and NPCs",
            },
        ),
        migrations.AddField(
            model_name="character",
            name="is_goon",
            field=models.BooleanField(
                default=False, help_text="One of a crowd, or a creature, with no name of its own."
            ),
        ),
        migrations.AlterField(
            model_name="armour",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
        migrations.AlterField(
            model_name="creaturekind",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
        migrations.AlterField(
            model_name="faction",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
        migrations.AlterField(
            model_name="miracle",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
        migrations.AlterField(
            model_name="skill",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
        migrations.AlterField(
            model_name="style",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
        migrations.AlterField(
            model_name="trade",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
        migrations.AlterField(
            model_name="weapon",
            name="invented",
            field=models.BooleanField(
                default=False, help_text="Came with the starter world, but is not part of the published game."
            ),
        ),
    ]
