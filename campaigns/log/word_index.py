"""Finds the lines of the log that hold some words, without reading them all.

`Line.words` is indexed by its runs of three characters: with FTS5 on SQLite, and with pg_trgm on PostgreSQL. The
database keeps the index up to date itself, however a line is written or deleted. It is made after `migrate` and not
in a migration, because SQLite loses a table's triggers whenever a migration remakes the table.

The index only makes search quicker. Without it, as on SQLite before 3.34, the column itself is read.
"""

import sqlite3
from contextlib import closing, suppress
from functools import cache

from django.db import DatabaseError, connection, transaction
from django.db.models import F, OuterRef, Q, Subquery, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan

from campaigns.models import Event, Line, Member
from campaigns.models.log import LineQuerySet

RECENT_LINES = 500
"""These are read without the index. A common word is found among them at once, while the index lists its every use."""
SHORTEST_INDEXED = 3

_LINES = Line._meta.db_table
_INDEX = "line_words"
_TOKENIZER = "tokenize='trigram case_sensitive 1'"
_ADD = f"INSERT INTO {_INDEX} (rowid, words) VALUES (NEW.id, NEW.words);"
_REMOVE = f"INSERT INTO {_INDEX} ({_INDEX}, rowid, words) VALUES ('delete', OLD.id, OLD.words);"
_SQLITE_TRIGGERS = {
    f"{_INDEX}_insert": f"AFTER INSERT ON {_LINES} BEGIN {_ADD} END",
    f"{_INDEX}_update": f"AFTER UPDATE OF words ON {_LINES} BEGIN {_REMOVE} {_ADD} END",
    f"{_INDEX}_delete": f"AFTER DELETE ON {_LINES} BEGIN {_REMOVE} END",
}


def latest_lines_with(member: Member, words: list[str], count: int) -> list[Line]:
    """The latest lines that the member was told, that are not undone, and that hold all these folded words."""
    # Asked line by line. For a join, PostgreSQL may read every event of every campaign.
    undone = Subquery(Event.objects.filter(pk=OuterRef("event")).values("undone"))
    matching = Line.objects.seen_by(member).alias(undone=undone).filter(undone=False).only("day", "text")
    for word in words:
        # Not `contains`, for which PostgreSQL would turn to the index even where it is no help.
        matching = matching.filter(GreaterThan(StrIndex("words", Value(word)), 0))
    whole_log = Line.objects.of_campaign(member.campaign_id).newest_first()
    last_older_id = whole_log.values_list("pk", flat=True)[RECENT_LINES:].first() or 0

    # With the campaign fixed by an equality, its own index leads straight to these lines.
    recent = matching.filter(campaign=member.campaign_id, pk__gt=last_older_id)
    found = list(_sorted_newest_first(recent)[:count])
    if last_older_id and len(found) < count:
        found += _through_the_index(matching.filter(pk__lte=last_older_id), words)[: count - len(found)]
    return found


def _through_the_index(matching: LineQuerySet, words: list[str]) -> LineQuerySet:
    """The same lines, newest first."""
    indexed_words = [word for word in words if len(word) >= SHORTEST_INDEXED]
    if not indexed_words:
        return matching.newest_first()
    if connection.vendor == "postgresql":
        matching = matching.filter(*(Q(words__contains=word) for word in indexed_words))
    elif _sqlite_has_trigrams():
        phrases = " AND ".join(_quoted(word) for word in indexed_words)
        matching = matching.filter(pk__in=RawSQL(f"SELECT rowid FROM {_INDEX} WHERE words MATCH %s", [phrases]))
    return _sorted_newest_first(matching)


def _sorted_newest_first(lines: LineQuerySet) -> LineQuerySet:
    """No index gives this order. If one did, the database would walk the whole log along it, hoping to stop early."""
    return lines.order_by((F("pk") + 0).desc())


def _quoted(word: str) -> str:
    """Within quotes, nothing is an operator of FTS5."""
    escaped = word.replace('"', '""')
    return f'"{escaped}"'


def install() -> None:
    """Make the index and fill it, unless it is there already."""
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, _LINES)
    if "words" not in [column.name for column in columns]:  # The database was migrated only part of the way.
        return
    if connection.vendor == "postgresql":
        _install_in_postgresql()
    elif _sqlite_has_trigrams():
        _install_in_sqlite()
    else:
        suspend()  # A newer SQLite may have made the file, and its triggers would fail here.


def suspend() -> None:
    """Take SQLite's triggers away. `install` then fills the index afresh."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            for name in _SQLITE_TRIGGERS:
                cursor.execute(f"DROP TRIGGER IF EXISTS {name}")


def _install_in_sqlite() -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        if {name for (name,) in cursor.fetchall()} >= set(_SQLITE_TRIGGERS):
            return
        cursor.execute(f"DROP TABLE IF EXISTS {_INDEX}")
        cursor.execute(
            f"CREATE VIRTUAL TABLE {_INDEX} "
            f"USING fts5(words, content={_LINES}, content_rowid=id, columnsize=0, {_TOKENIZER})"
        )
        cursor.execute(f"INSERT INTO {_INDEX} ({_INDEX}) VALUES ('rebuild')")
        for name, definition in _SQLITE_TRIGGERS.items():
            cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {definition}")


def _install_in_postgresql() -> None:
    """A server that lacks the extension, or does not let this user add it, goes without the index."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT to_regclass(%s)", [_INDEX])
        if cursor.fetchone()[0]:
            return
        with suppress(DatabaseError), transaction.atomic():
            cursor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            # New lines wait in a list that every search reads whole. This keeps it to 64 kB, from the usual 4 MB.
            cursor.execute(
                f"CREATE INDEX {_INDEX} ON {_LINES} USING gin (words gin_trgm_ops) WITH (gin_pending_list_limit = 64)"
            )


@cache
def _sqlite_has_trigrams() -> bool:
    with closing(sqlite3.connect(":memory:")) as trial:
        try:
            trial.execute(f"CREATE VIRTUAL TABLE trial USING fts5(words, {_TOKENIZER})")
        except sqlite3.OperationalError:
            return False
    return True
