"""Cities, neighborhoods, blocks and their kinds, on the admin site."""

from typing import Any, ClassVar

from django.contrib import admin

from campaigns.admin.base import WorldAdmin, WorldInline
from campaigns.admin.forms import WorldForm
from campaigns.admin.site import site
from campaigns.log.invariants import Invariant
from campaigns.text.alphabet import NameOrder
from cities.invariants.places import the_party_knows_the_blocks_in_its_plans, the_party_knows_where_it_is
from cities.models import Block, BlockKind, City, Hook, Neighborhood

KNOWN_PLACES: list[Invariant] = [the_party_knows_where_it_is, the_party_knows_the_blocks_in_its_plans]


class NeighborhoodForm(WorldForm):
    """Offers connections to the other neighborhoods of its city: the one just chosen, or else the one stored."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        connections: Any = self.fields["connections"]
        connections.error_messages["invalid_choice"] = "A neighborhood connects only to others of its own city."
        connections.label_from_instance = lambda neighborhood: neighborhood.name
        city = str(self["city"].value())
        if city.isascii() and city.isdigit():
            connections.queryset = connections.queryset.filter(city__pk=city[:18]).exclude(pk=self.instance.pk)
            connections.help_text = "The other neighborhoods of its city."
        else:
            connections.queryset = connections.queryset.none()
            connections.help_text = "Choose its city, then “Save and continue editing” to see what it can connect to."


class BlockForm(WorldForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk is None:
            for name in Block.FROM_ITS_KIND:
                self.fields[name].help_text = "Ticked on saving, if its kind has this."

    def save(self, commit: bool = True) -> Any:
        if self.instance.pk is None:
            self.instance.take_from_kind()
        return super().save(commit)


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
    invariants = KNOWN_PLACES
    list_display = ["name", "is_town", "revealed"]
    list_filter = ["is_town", "revealed"]
    fields = ["name", "is_town", "revealed", "description", "invented"]
    inlines = [NeighborhoodInline]


class BlockInline(WorldInline):
    model = Block
    form = BlockForm
    fields = ["name", "kind", "stillroom", "care", "revealed"]
    show_change_link = True


@admin.register(Neighborhood, site=site)
class NeighborhoodAdmin(WorldAdmin):
    invariants = KNOWN_PLACES
    form = NeighborhoodForm
    ordering: ClassVar[Any] = [NameOrder("name"), NameOrder("city__name")]
    list_display = ["name", "city", "faction", "revealed"]
    list_filter = [("city", admin.RelatedOnlyFieldListFilter), "revealed"]
    search_fields = ["name", "city__name"]
    fields = ["city", "name", ("faction", "chapter"), "connections", "safe_passage", "revealed", "description"]
    inlines = [BlockInline]


class HookInline(WorldInline):
    model = Hook
    fields = ["text", "revealed"]


@admin.register(Block, site=site)
class BlockAdmin(WorldAdmin):
    invariants = KNOWN_PLACES
    spreadsheet = "blocks"
    form = BlockForm
    ordering: ClassVar[Any] = [NameOrder("name"), NameOrder("neighborhood__name")]
    list_display = ["name", "kind", "neighborhood", "revealed"]
    list_filter = [(name, admin.RelatedOnlyFieldListFilter) for name in ("neighborhood__city", "kind")]
    search_fields = ["name", "purpose", "hooks__text"]
    inlines = [HookInline]
