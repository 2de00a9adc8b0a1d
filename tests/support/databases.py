"""The tests' databases, and quick ways to read and fill them."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import django
from django.apps import apps
from django.conf import settings
from django.db import connection, transaction

from campaigns.log.triggers import recording


def migrated_file(cache):
    """An empty SQLite database, migrated once and kept in pytest's cache until the schema's source changes."""
    sources = sorted(settings.BASE_DIR.glob("*/migrations/*.py"))
    for name in ("campaigns/log/triggers.py", "campaigns/log/word_index.py", "requirements.txt"):
        sources.append(settings.BASE_DIR / name)
    digest = hashlib.sha256(django.__version__.encode())
    for source in sources:
        digest.update(source.read_bytes())
    kept = cache / f"{digest.hexdigest()[:16]}.sqlite3"
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            environment = os.environ | {"PRODIGY_DATA_DIR": folder, "DATABASE_URL": ""}
            command = [sys.executable, "-m", "django", "migrate", "-v0", "--settings=prodigy_site.settings"]
            subprocess.run(command, env=environment, cwd=settings.BASE_DIR, check=True)
            Path(folder, "prodigy.sqlite3").replace(kept)
    return kept


@contextmanager
def copy_of_database():
    """Yields the name of a second database, which starts as this one is now."""
    name = connection.settings_dict["NAME"]
    copy = f"{name}_committed"
    if connection.vendor == "sqlite":
        connection.close()
        shutil.copy(name, copy)
        yield copy
        return
    with connection.cursor() as cursor:
        cursor.execute(f'DROP DATABASE IF EXISTS "{copy}"')
        cursor.execute(f'CREATE DATABASE "{copy}" TEMPLATE "{name}"')
    yield copy
    with connection.cursor() as cursor:
        cursor.execute(f'DROP DATABASE "{copy}" WITH (FORCE)')


@contextmanager
def switched_to(name):
    config = connection.settings_dict
    connection.close()
    before, config["NAME"] = config["NAME"], name
    try:
        yield
    finally:
        connection.close()
        config["NAME"] = before


def url_of(name):
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return f"postgres://{config['USER']}:{quote(config['PASSWORD'])}@{config['HOST']}:{config['PORT']}/{name}"


def rows_in(models):
    """Every row of these tables, as the database holds it, in the order of the model's fields."""
    found = {}
    with connection.cursor() as cursor:
        for model in models:
            table, key = model._meta.db_table, model._meta.pk.column
            cursor.execute(f'SELECT {_columns(model)} FROM "{table}" ORDER BY "{key}"')
            found[table] = cursor.fetchall()
    return found


def _columns(model):
    return ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields if not field.generated)


class Recording:
    """The rows that founding one campaign writes. Writing them again is many times quicker than founding it."""

    def __init__(self, found):
        """Call `found`, which returns the campaign, and take its rows out again. Their ids stay reserved."""
        models = [model for model in apps.get_models(include_auto_created=True) if model._meta.app_label != "auth"]
        models = [model for model in models if model._meta.managed and not model._meta.proxy]
        with transaction.atomic():
            before = rows_in(models)
            self.campaign_id = found().pk
            after = rows_in(models)
            written = [model for model in models if after[model._meta.db_table] != before[model._meta.db_table]]
            self.rows = {model: after[model._meta.db_table] for model in written}
            assert not any(before[model._meta.db_table] for model in written)
            with recording(self.campaign_id, None), connection.cursor() as cursor:
                for model in written:
                    cursor.execute(f'DELETE FROM "{model._meta.db_table}"')

    def write(self):
        with recording(self.campaign_id, None), connection.cursor() as cursor:
            for model, rows in self.rows.items():
                places = ", ".join("%s" for _ in rows[0])
                cursor.executemany(f'INSERT INTO "{model._meta.db_table}" ({_columns(model)}) VALUES ({places})', rows)
