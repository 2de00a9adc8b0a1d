"""Pages get folders, aliases and tags, and remember the note that they were imported from."""

from django.db import migrations, models

from journal.text.labels import labels_of


def find_labels(apps, schema_editor):
    pages = apps.get_model("journal", "Page").objects.using(schema_editor.connection.alias)
    for pk in list(pages.values_list("pk", flat=True)):
        page = pages.filter(pk=pk)
        page.update(**labels_of(*page.values_list("text", "public_text").get()))


class Migration(migrations.Migration):

    dependencies = [
        ('journal', '0001_take_over_pages'),
    ]

    operations = [
        migrations.AddField(
            model_name='page',
            name='aliases',
            field=models.TextField(blank=True, default='', help_text='One on each line. Secret.'),
        ),
        migrations.AddField(
            model_name='page',
            name='folder',
            field=models.CharField(blank=True, default='', help_text='Like A/B. Secret.', max_length=400),
        ),
        migrations.AddField(
            model_name='page',
            name='public_tags',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='page',
            name='tags',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='page',
            name='vault_digest',
            field=models.CharField(blank=True, default='', help_text='Of that note and its pictures.', max_length=64),
        ),
        migrations.AddField(
            model_name='page',
            name='vault_path',
            field=models.TextField(blank=True, default='', help_text='Of the note that it was imported from. Secret.'),
        ),
        migrations.AddField(
            model_name='page',
            name='vault_text',
            field=models.TextField(blank=True, default='', help_text='As it was imported, to merge the next import.'),
        ),
        migrations.RunPython(find_labels, migrations.RunPython.noop),
    ]
