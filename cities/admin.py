from django.contrib import admin
from django.db.models import F

from campaigns.action import Action
from campaigns.admin_rows import WorldAdmin, WorldInline
from campaigns.admin_site import site
from cities.models import Block, BlockKind, City, Neighborhood
from rulebook.errors import RuleError


@admin.register(BlockKind, site=site)
class BlockKindAdmin(WorldAdmin):
    list_display = ["name", "restful", "physical", "mental", "social", "invented"]
    list_filter = ["restful", "leisure", "invented"]
    fields = [
        "name",
        ("shops", "food", "beds", "leisure"),
        "restful",
        ("physical", "mental", "social"),
        "price",
        ("stillroom", "care", "gambling"),
        "description",
        "names",
        "residents",
        "hooks",
        "invented",
    ]


class NeighborhoodInline(WorldInline):
    model = Neighborhood
    fields = ["name", "faction", "chapter", "revealed"]
    show_change_link = True


@admin.register(City, site=site)
class CityAdmin(WorldAdmin):
    list_display = ["name", "is_town", "revealed"]
    list_filter = ["is_town", "revealed"]
    fields = ["name", "is_town", "revealed", "description", "invented"]
    inlines = [NeighborhoodInline]


class BlockInline(WorldInline):
    model = Block
    fields = ["name", "kind", "stillroom", "care", "revealed"]
    show_change_link = True


@admin.register(Neighborhood, site=site)
class NeighborhoodAdmin(WorldAdmin):
    list_display = ["name", "city", "faction", "revealed"]
    list_filter = [("city", admin.RelatedOnlyFieldListFilter), "revealed"]
    search_fields = ["name", "city__name"]
    fields = ["city", "name", ("faction", "chapter"), "connections", "safe_passage", "revealed", "description"]
    inlines = [BlockInline]

    def after_edit(self, action: Action) -> None:
        ours = Neighborhood.objects.filter(campaign=action.campaign)
        links = Neighborhood.connections.through.objects.filter(from_neighborhood__in=ours)
        within = links.filter(from_neighborhood__city=F("to_neighborhood__city")).exclude(
            from_neighborhood=F("to_neighborhood")
        )
        if links.count() != within.count():
            raise RuleError("Nothing was saved: a neighborhood connects only to others of its own city.")


@admin.register(Block, site=site)
class BlockAdmin(WorldAdmin):
    spreadsheet = "blocks"
    list_display = ["name", "kind", "neighborhood", "revealed"]
    list_filter = [(name, admin.RelatedOnlyFieldListFilter) for name in ("neighborhood__city", "kind")]
    search_fields = ["name", "purpose", "hooks"]
