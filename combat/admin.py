"""Kinds of ground, on the admin site."""

from django.contrib import admin

from campaigns.admin.base import WorldAdmin
from campaigns.admin.site import site
from combat.models import GroundKind


@admin.register(GroundKind, site=site)
class GroundKindAdmin(WorldAdmin):
    """Deleting one leaves open ground wherever it was painted."""

    spreadsheet = "ground"
    list_display = ["name", "look", "blocked", "steps", "condition", "invented"]
    list_filter = ["blocked", "invented"]
    fields = ["name", "look", "blocked", "steps", "condition", "description", "invented"]
