"""Each line of the log gets a folded copy of its text. `campaigns.log.word_index` indexes it after `migrate`."""

from django.db import migrations

import campaigns.text.alphabet

LINES_AT_A_TIME = 2000


def fold_stored_lines(apps, schema_editor):
    lines = apps.get_model("campaigns", "Line").objects.using(schema_editor.connection.alias).order_by("pk")
    last_id = 0
    while batch := list(lines.filter(pk__gt=last_id).values_list("pk", "text")[:LINES_AT_A_TIME]):
        folded = [(campaigns.text.alphabet.fold(text), pk) for pk, text in batch]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE campaigns_line SET words = %s WHERE id = %s", folded)
        last_id = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="line",
            name="words",
            field=campaigns.text.alphabet.FoldedTextField(default="", editable=False, help_text="For search."),
        ),
        migrations.RunPython(fold_stored_lines, migrations.RunPython.noop),
    ]
