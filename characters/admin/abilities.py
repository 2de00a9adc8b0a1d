"""Abilities on the admin site. One person's own are edited from their sheet."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.admin.base import WorldAdmin, WorldInline
from campaigns.admin.site import site
from characters.models import SpecialAbility

FIELDS: list[Any] = [
    "name",
    "text",
    ("skill", "least_rank"),
    ("difficulty", "opposing_skill"),
    ("uses", "per"),
    ("target", "result"),
    ("condition", "amount"),
    "invented",
]


class MiracleInline(WorldInline):
    model = SpecialAbility
    verbose_name = "miracle"
    verbose_name_plural = "miracles"
    fields = FIELDS


@admin.register(SpecialAbility, site=site)
class AbilityAdmin(WorldAdmin):
    spreadsheet = "abilities"
    list_display = ["name", "belongs_to", "result", "uses", "per", "invented"]
    list_filter = ["result", "per", "invented"]
    search_fields = ["name", "text"]
    fields = [("faith", "style", "trade"), ("creature", "weapon", "armour"), *FIELDS]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(character=None)

    @admin.display(description="belongs to")
    def belongs_to(self, ability: SpecialAbility) -> str:
        return str(ability.owner)
