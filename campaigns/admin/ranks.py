"""Ranks in the admin site's lists, by the campaign's own names."""

from typing import Any

from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from campaigns.admin import visits
from campaigns.models.ranks import holds_a_rank, rank_choices
from rulebook.ladder import Ladder


class RankFilter(admin.SimpleListFilter):
    """For a column called `rank`."""

    title = "rank"
    parameter_name = "rank__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(place), name) for place, name in rank_choices(visits.campaign(request).rules.house.ladder)]

    def queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> models.QuerySet[Any]:
        for place, _ in self.lookups(request, None):
            if place == self.value():
                return queryset.filter(rank=place)
        return queryset


def with_rank_named(model: Any, column: Any, ladder: Ladder) -> Any:
    """An entry of `list_display`."""
    fields = {field.name: field for field in model._meta.fields if holds_a_rank(field)}
    if column not in fields:
        return column

    @admin.display(description=fields[column].verbose_name, ordering=column)
    def cell(row: models.Model) -> str | None:
        return dict(rank_choices(ladder)).get(getattr(row, column))

    cell.__name__ = column  # The cell's CSS class is made from it.
    return cell
