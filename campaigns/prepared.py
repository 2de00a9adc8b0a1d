"""Runs a function's queryset. Each use is being replaced by the plain queryset."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from django.db import models

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


def prepared(build: Callable[Arguments, "models.QuerySet[Any, Row]"]) -> Callable[Arguments, list[Row]]:
    def rows(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Row]:
        return list(build(*args, **kwargs))

    return rows
