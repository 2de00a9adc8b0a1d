"""Conditions, on the admin site."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin.base import WorldAdmin
from campaigns.admin.forms import WorldForm
from campaigns.admin.site import site
from characters.models import Condition
from characters.queries import conditions
from rulebook.conditions import NAMED_SKILLS


class ConditionForm(WorldForm):
    def clean(self) -> dict[str, Any] | None:
        super().clean()
        data = self.cleaned_data
        if "touches" in data and "skills" in data:
            if data["touches"] == NAMED_SKILLS and not data["skills"]:
                self.add_error("skills", "Tick the skills that it touches.")
            elif data["touches"] != NAMED_SKILLS and data["skills"]:
                self.add_error("touches", "Some skills are ticked. Pick “Named skills”, or untick them.")
        return data


@admin.register(Condition, site=site)
class ConditionAdmin(WorldAdmin):
    """Deleting one takes it off all who have it. The page that asks first lists them."""

    form = ConditionForm
    spreadsheet = "conditions"
    list_display = ["name", "effect", "usually", "secret", "invented"]
    list_filter = ["lasts", "secret", "invented"]
    search_fields = ["name", "description"]
    fields = [
        "name",
        ("major", "minor"),
        "touches",
        "skills",
        ("speed", "damage", "dr"),
        "knocks_out",
        ("lasts", "length"),
        "secret",
        "description",
        "invented",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("skills")

    def effect(self, condition: Condition) -> str:
        return conditions.effect(condition)

    def usually(self, condition: Condition) -> str:
        return conditions.usual_duration(condition)
