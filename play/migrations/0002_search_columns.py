from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="page",
            name="links",
            field=models.TextField(blank=True, default="", help_text="One on each line, for mentions and search."),
        ),
        migrations.AddField(
            model_name="page",
            name="public_links",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="page",
            name="public_words",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="page",
            name="words",
            field=models.TextField(blank=True, default="", help_text="Folded for search, without the names in links."),
        ),
    ]
