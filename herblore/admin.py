"""The herbal, on the admin site."""

from django.contrib import admin

from campaigns.admin.base import WorldAdmin, WorldInline
from campaigns.admin.site import site
from campaigns.log.action import Action
from herblore.models import Brew, Effect, Herb, Part
from rulebook.errors import RuleError


class EffectInline(WorldInline):
    model = Effect


class PartInline(WorldInline):
    model = Part


@admin.register(Herb, site=site)
class HerbAdmin(WorldAdmin):
    spreadsheet = "herbs"
    list_display = ["name", "invented"]
    list_filter = ["invented"]
    search_fields = ["name", "effects__name"]
    inlines = [EffectInline, PartInline]

    def after_edit(self, action: Action) -> None:
        for brew in Brew.objects.filter(campaign=action.campaign).prefetch_related("parts"):
            if len(brew.parts.all()) != brew.herbs:
                raise RuleError(f"Nothing was saved: {brew} uses that part.")
