from django.contrib import admin

from campaigns.action import Action
from campaigns.admin_rows import WorldAdmin, WorldInline
from campaigns.admin_site import site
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
