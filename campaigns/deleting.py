"""What would go with some rows, and what stands in the way. Django's own account costs queries for each row."""

from typing import Any

from django.db import models

from campaigns.admin.lists import with_links
from campaigns.text.alphabet import name_order


class Deletion:
    """Each list in `going` and `in_the_way` holds rows of one model, in the order of their names."""

    def __init__(self, rows: models.QuerySet[Any]) -> None:
        self.going: list[list[Any]] = []
        self.in_the_way: list[list[Any]] = []
        self._follow(rows)

    def _follow(self, rows: models.QuerySet[Any]) -> None:
        found = _in_order(rows)
        if not found:
            return
        self.going.append(found)
        for link in rows.model._meta.get_fields(include_hidden=True):
            other: Any = link.related_model
            if not isinstance(link, models.ForeignObjectRel) or other._meta.auto_created:
                continue  # It leads away from these rows, or from the table that holds a many-to-many link.
            users = other._default_manager.filter(**{f"{link.field.name}__in": rows.values("pk")})
            # Django would quietly drop a many-to-many link to the row. That is a use too, unless it joins two alike.
            if link.on_delete is models.PROTECT or (link.many_to_many and other is not rows.model):
                if in_the_way := _in_order(users):
                    self.in_the_way.append(in_the_way)
            elif link.on_delete is models.CASCADE:
                self._follow(users)


def _in_order(rows: models.QuerySet[Any]) -> list[Any]:
    return sorted(dict.fromkeys(with_links(rows)), key=lambda row: name_order(str(row)))
