"""The admin site's lists and pickers: in a reader's order, and in a fixed number of queries."""

from typing import Any

from django.contrib import admin
from django.db import models

from campaigns.text.alphabet import NameOrder


def with_links(rows: models.QuerySet[Any]) -> models.QuerySet[Any]:
    """With the rows that their labels may name, which are two links away at most: “Ann's catnip leaves”."""
    paths = []
    for link in _links(rows.model):
        paths.append(link.name)
        paths += [f"{link.name}__{further.name}" for further in _links(link.related_model)]
    if not paths:  # With none, select_related() would follow every link.
        return rows
    return rows.select_related(*paths)


def _links(model: Any) -> list[Any]:
    return [field for field in model._meta.fields if field.is_relation and field.name != "campaign"]


def sorted_by_name(model: Any, column: Any) -> Any:
    """An entry of `list_display`. One that shows a name is made to sort as a reader would."""
    fields = {field.name: field for field in _links(model)}
    if column == "name":
        field = model._meta.get_field("name")
        path = "name"
    elif column in fields:
        field = fields[column]
        path = f"{column}__name"
    else:
        return column

    @admin.display(description=field.verbose_name, ordering=NameOrder(path))
    def cell(row: models.Model) -> Any:
        return getattr(row, column)

    cell.__name__ = column  # The cell's CSS class is made from it.
    return cell
