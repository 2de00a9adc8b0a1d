"""Names in the order that a reader expects, and matched whatever their case and accents.

Left alone, SQLite sorts by byte and folds only ASCII, and PostgreSQL follows its locale. So both are told how.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.db import models

UNSTORABLE = re.compile("[\0\ud800-\udfff]")
"""PostgreSQL cannot hold a NUL, and UTF-8 cannot hold half of a surrogate pair."""

_LOOK_ALIKES = {"’": "'", "‘": "'", "“": '"', "”": '"', "ø": "o", "ł": "l", "đ": "d", "ς": "σ"}
_LIGATURES = {"æ": "ae", "œ": "oe", "ß": "ss"}
_PLAIN = _LOOK_ALIKES | _LIGATURES
_ACCENTS = "[\u0300-\u036f]"
_UNUSUAL = re.compile(f"{_ACCENTS}+|[{''.join(_PLAIN)}]")
_NUMBER = re.compile("[0-9]+")
_DIGITS = 12
_PIECE = 500


def fold(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    # In pieces, since the time to normalize a run of accents grows with the square of its length.
    pieces = [unicodedata.normalize("NFKD", text[start : start + _PIECE]) for start in range(0, len(text), _PIECE)]
    return _UNUSUAL.sub(lambda found: _PLAIN.get(found[0], ""), "".join(pieces).lower())


@lru_cache(maxsize=20_000)
def name_order(name: str) -> str:
    """A sort key: de Vries, Émile, Pirate 2, Pirate 10, Zed."""
    return _NUMBER.sub(lambda number: number[0].lstrip("0").zfill(_DIGITS), fold(name))


def teach_sqlite(connection: Any, **kwargs: Any) -> None:
    """Let a new connection's queries call `fold` and `name_order`."""
    if connection.vendor == "sqlite":
        for function in (fold, name_order):
            in_sql = _passing_null_on(function)
            connection.connection.create_function(function.__name__, 1, in_sql, deterministic=True)


def _passing_null_on(function: Callable[[str], str]) -> Callable[[str | None], str | None]:
    def in_sql(text: str | None) -> str | None:
        if text is None:
            return None
        return function(text)

    return in_sql


def _folded_in_postgresql(column: str) -> str:
    sql = f"regexp_replace(lower(normalize({column}, NFKD)), '{_ACCENTS}', '', 'g')"
    sql = f"translate({sql}, $${''.join(_LOOK_ALIKES)}$$, $${''.join(_LOOK_ALIKES.values())}$$)"
    for ligature, letters in _LIGATURES.items():
        sql = f"replace({sql}, '{ligature}', '{letters}')"
    return sql


@models.CharField.register_lookup
@models.TextField.register_lookup
class Folded(models.Transform):
    """`fold` in a query: `filter(name__folded__contains=fold(typed))`."""

    lookup_name = "folded"
    function = "fold"

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template=_folded_in_postgresql("%(expressions)s"))


class FoldedTextField(models.TextField):  # type: ignore[type-arg]
    """Holds the row's `text`, folded. `save` and `bulk_create` fill it in, but a queryset's `update` does not."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        folded = fold(model_instance.text)
        setattr(model_instance, self.attname, folded)
        return folded


class NameOrder(models.Func):
    """`name_order` in a query: `order_by(NameOrder("name"))`."""

    function = "name_order"
    arity = 1

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        padded = rf"regexp_replace({_folded_in_postgresql('%(expressions)s')}, '[0-9]+', '{'0' * _DIGITS}\&', 'g')"
        trimmed = rf"regexp_replace({padded}, '0*([0-9]{{{_DIGITS},}})', '\1', 'g')"
        return self.as_sql(compiler, connection, template=f'({trimmed} COLLATE "C")')
