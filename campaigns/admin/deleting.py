"""What would go with some rows, and what stands in the way. Django's own account costs queries for each row."""

from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.exceptions import NotRegistered
from django.db import models
from django.template.loader import render_to_string
from django.utils.text import capfirst

from campaigns.admin.addresses import address_of
from campaigns.admin.lists import with_links
from campaigns.text.alphabet import name_order

MOST_LISTED = 100
"""Of each kind of row."""


class Deletion:
    def __init__(self, site: AdminSite, rows: models.QuerySet[Any]) -> None:
        self.site = site
        self.going: list[str] = []
        self.counts: dict[str, int] = {}
        self.in_the_way: list[str] = []
        self._follow(rows)

    def _follow(self, rows: models.QuerySet[Any]) -> None:
        found = list(with_links(rows))
        if not found:
            return
        self.going += self._labels(found)
        self.counts[rows.model._meta.verbose_name_plural] = len(found)
        for link in rows.model._meta.get_fields(include_hidden=True):
            other: Any = link.related_model
            if not isinstance(link, models.ForeignObjectRel) or other._meta.auto_created:
                continue  # It leads away from these rows, or from the table that holds a many-to-many link.
            users = other._default_manager.filter(**{f"{link.field.name}__in": rows.values("pk")})
            # Django would quietly drop a many-to-many link to the row. That is a use too, unless it joins two alike.
            if link.on_delete is models.PROTECT or (link.many_to_many and other is not rows.model):
                self.in_the_way += self._labels(list(dict.fromkeys(with_links(users))))
            elif link.on_delete is models.CASCADE:
                self._follow(users)

    def _labels(self, rows: list[Any]) -> list[str]:
        rows = sorted(rows, key=lambda row: name_order(str(row)))
        labels = [self._label(row) for row in rows[:MOST_LISTED]]
        if len(rows) > MOST_LISTED:
            labels.append(f"And {len(rows) - MOST_LISTED} more.")
        return labels

    def _label(self, row: Any) -> str:
        noun = capfirst(row._meta.verbose_name)
        try:
            self.site.get_model_admin(type(row))
        except NotRegistered:
            return f"{noun}: {row}"
        address = address_of(type(row), "change", row.pk)
        return render_to_string("admin/linked_row.html", {"noun": noun, "row": row, "address": address}, using="django")
