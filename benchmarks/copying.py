"""Copies a SQLite database's rows to PostgreSQL, which is much quicker than building the campaigns again there."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import psycopg
from psycopg.sql import SQL, Composed, Identifier

STORED_COLUMNS = """
    SELECT table_name::text, array_agg(column_name::text) FROM information_schema.columns
    WHERE table_schema = 'public' AND is_generated = 'NEVER' GROUP BY table_name
"""
COUNTED_COLUMNS = """
    SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public' AND is_identity = 'YES'
"""


def copy_rows(sqlite_file: Path, database_url: str) -> None:
    """Both must be migrated alike. What only PostgreSQL has is an error here, since nothing would fill it."""
    with closing(sqlite3.connect(sqlite_file)) as source, psycopg.connect(database_url, autocommit=True) as target:
        target.execute("SET session_replication_role = replica")  # No triggers, and no checks of foreign keys.
        target.execute("SET timezone = 'UTC'")
        columns_by_table: dict[str, list[str]] = dict(target.execute(STORED_COLUMNS).fetchall())
        target.execute(SQL("TRUNCATE {}").format(_listed(columns_by_table)))

        for table, columns in columns_by_table.items():
            selected = ", ".join(f'"{table}"."{column}"' for column in columns)
            statement = SQL("COPY {} ({}) FROM STDIN").format(Identifier(table), _listed(columns))
            with target.cursor().copy(statement) as copy:
                for row in source.execute(f'SELECT {selected} FROM "{table}"'):
                    copy.write_row(row)

        for table, column in target.execute(COUNTED_COLUMNS).fetchall():
            count_on = SQL("SELECT setval(pg_get_serial_sequence(%s, %s), max({})) FROM {}")
            target.execute(count_on.format(Identifier(column), Identifier(table)), [table, column])
        target.execute("VACUUM ANALYZE")  # As its autovacuum soon would.


def _listed(names: Iterable[str]) -> Composed:
    return SQL(", ").join([Identifier(name) for name in names])
