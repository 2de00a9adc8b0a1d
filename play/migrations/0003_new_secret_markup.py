"""Pages that are stored already get their search columns, and lose their comments and secret callouts for players."""

from django.db import migrations

from journal.text.columns import columns_of
from journal.text.upgrading import upgraded


def upgrade_pages(apps, schema_editor):
    pages = apps.get_model("play", "Page").objects.using(schema_editor.connection.alias)
    subjects = apps.get_model("campaigns", "Subject").objects.using(schema_editor.connection.alias)
    saved_by_a_gm = subjects.filter(model="play.page", line__event__actor__user__isnull=False)
    by_players = set(pages.filter(author__user=None).values_list("pk", flat=True))
    by_players -= set(saved_by_a_gm.values_list("row_id", flat=True))
    for pk in list(pages.values_list("pk", flat=True)):
        page = pages.filter(pk=pk)
        page.update(**columns_of(upgraded(page.get().text, pk in by_players)))


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_search_columns"),
    ]

    operations = [
        migrations.RunPython(upgrade_pages, migrations.RunPython.noop),
    ]
