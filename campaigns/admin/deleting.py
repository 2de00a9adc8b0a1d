"""A `Deletion`, as the admin site lists it before it asks whether to go on."""

from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.exceptions import NotRegistered
from django.db import models
from django.template.loader import render_to_string
from django.utils.text import capfirst

from campaigns.admin.addresses import address_of
from campaigns.deleting import Deletion

MOST_LISTED = 100
"""Of each kind of row."""


class ListedDeletion:
    def __init__(self, site: AdminSite, rows: models.QuerySet[Any]) -> None:
        deletion = Deletion(rows)
        self.site = site
        self.going = [label for found in deletion.going for label in self._labels(found)]
        self.counts = {found[0]._meta.verbose_name_plural: len(found) for found in deletion.going}
        self.in_the_way = [label for found in deletion.in_the_way for label in self._labels(found)]

    def _labels(self, rows: list[Any]) -> list[str]:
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
