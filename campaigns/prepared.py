"""Queries that are compiled once. On the pages that play keeps open, compiling took longer than all else together.

A decorated function builds its queryset a single time, from stand-ins for its arguments. A call then puts the real
values in their places and returns the rows. So the function may only pass its arguments on to filters: it must not
compute with them, or read more of a viewer than who it is. In tests, every call is checked against the plain queryset.
"""

from collections.abc import Callable, Iterator
from copy import copy
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models

from campaigns.models import Campaign, Member
from campaigns.viewer import Viewer

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
FIRST_STAND_IN = 2_000_000_000


def prepared(build: Callable[Arguments, "models.QuerySet[Any, Row]"]) -> Callable[Arguments, list[Row]]:
    """Arguments may be viewers, whole numbers, lists of those, and texts. None and booleans may steer the function."""

    @lru_cache(64)
    def compiled(shapes: tuple[Any, ...]) -> tuple[Any, Any, str, list[Any], list[Any]]:
        numbers = count(FIRST_STAND_IN)
        stand_ins = [_stand_in(shape, numbers) for shape in shapes]
        queryset: Any = build(*stand_ins)  # type: ignore[call-arg]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
        compiler.get_converters = lambda columns: converters
        return queryset, compiler, sql, parameters, [value for one in stand_ins for value in _values(one)]

    @wraps(build)
    def rows(*arguments: Any) -> list[Row]:
        try:
            queryset, compiler, sql, parameters, stand_ins = compiled(tuple(map(_shape, arguments)))
        except EmptyResultSet:
            return []
        real = dict(zip(stand_ins, (value for one in arguments for value in _values(one)), strict=True))
        statement = sql, tuple(real.get(one, one) for one in parameters)
        if any(isinstance(one, int) and abs(one) >= 2**63 for one in statement[1]):
            return list(build(*arguments))  # type: ignore[call-arg]  # From an address. Django knows that no row has it.
        check(build, arguments, statement)
        # Django's own machinery makes the rows, from copies that have the statement ready and this thread's connection.
        compiler, queryset = copy(compiler), _shallow(queryset)
        compiler.connection, compiler.as_sql = connections[DEFAULT_DB_ALIAS], lambda: statement
        queryset._query = copy(queryset.query)
        queryset._query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset._iterable_class(queryset))

    return rows  # type: ignore[return-value]


def check(build: Callable[..., Any], arguments: tuple[Any, ...], statement: tuple[str, tuple[Any, ...]]) -> None:
    """Tests put their comparison here."""


def _shallow(queryset: Any) -> Any:
    twin = object.__new__(type(queryset))  # `copy` would run the query.
    twin.__dict__.update(queryset.__dict__)
    return twin


def _shape(argument: Any) -> Any:
    """All that may change a query's text."""
    if isinstance(argument, Viewer):
        return Viewer, argument.is_gm
    if isinstance(argument, list):
        return list, len(argument)
    return (None, argument) if argument is None or isinstance(argument, bool) else (type(argument), None)


def _stand_in(shape: Any, numbers: Iterator[int]) -> Any:
    kind, detail = shape
    if kind is Viewer:
        campaign = Campaign(pk=next(numbers))
        return Viewer(campaign, Member(pk=next(numbers), campaign=campaign, user_id=1 if detail else None))
    if kind is list:
        return [next(numbers) for _ in range(detail)]
    return kind(next(numbers)) if kind else detail


def _values(argument: Any) -> list[Any]:
    if isinstance(argument, Viewer):
        return [argument.campaign.pk, argument.member.pk]
    if isinstance(argument, list):
        return argument
    return [] if argument is None or isinstance(argument, bool) else [argument]
