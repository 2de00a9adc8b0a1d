"""Skills, gear, creatures, factions and trades, on the admin site."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import ManyToManyField, QuerySet
from django.http import HttpRequest

from campaigns.admin.base import WorldAdmin, WorldInline
from campaigns.admin.ranks import RankFilter
from campaigns.admin.site import site
from campaigns.log.action import Action
from characters.actions.injury_naming import require_places_in
from characters.admin.abilities import MiracleInline
from characters.models import (
    Armour,
    CreatureKind,
    Faction,
    Skill,
    Style,
    Trade,
    TradeGear,
    TradeSkill,
    Weapon,
    WeaponSet,
)
from rulebook.errors import RuleError
from rulebook.money import show


class Priced(WorldAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("campaign__rules")

    @admin.display(description="price", ordering="price")
    def coins(self, row: Weapon | Armour) -> str:
        return show(row.price, row.campaign.rules.house)


@admin.register(Skill, site=site)
class SkillAdmin(WorldAdmin):
    spreadsheet = "skills"
    list_display = ["name", "aptitude", "physical", "mental", "social", "invented"]
    list_filter = ["aptitude", "physical", "mental", "social", "invented"]
    search_fields = ["name", "other_names", "description"]
    fields = [
        "name",
        "aptitude",
        ("physical", "mental", "social"),
        "role",
        "label",
        "other_names",
        "description",
        "invented",
    ]

    def after_edit(self, action: Action) -> None:
        skills = Skill.objects.filter(campaign=action.campaign)
        for role in Skill.Role:
            if not skills.filter(role=role).exists():
                raise RuleError(f"Nothing was saved: the rules need a skill with the part “{role.label}”.")
        if weapon := Weapon.objects.filter(skill__in=skills.exclude(role=Skill.Role.COMBATANT)).first():
            raise RuleError(f"Nothing was saved: {weapon.skill} must stay a Combatant skill, since {weapon} uses it.")


@admin.register(Weapon, site=site)
class WeaponAdmin(Priced):
    spreadsheet = "weapons"
    list_display = ["name", "skill", "damage", "reach", "range", "coins", "invented"]
    list_filter = [("skill", admin.RelatedOnlyFieldListFilter), "reach", "invented"]
    fields = ["name", "skill", "damage", "reach", "range", "ammunition", "price", "description", "invented"]


@admin.register(Armour, site=site)
class ArmourAdmin(Priced):
    spreadsheet = "armour"
    list_display = ["name", "dr", "coins", "invented"]
    list_filter = ["dr", "invented"]
    fields = ["name", "dr", "price", "description", "invented"]


@admin.register(CreatureKind, site=site)
class CreatureAdmin(WorldAdmin):
    spreadsheet = "creatures"
    list_display = ["name", "rank", "health", "max_injuries", "damage", "reach", "dr", "known", "invented"]
    list_filter = [RankFilter, "known", "invented"]
    search_fields = ["name", "description"]
    fields = [
        "name",
        ("rank", "athlete", "aptitude"),
        "health",
        ("max_injuries", "shape"),
        "injury_names",
        ("attack", "damage", "reach"),
        "dr",
        ("speed", "weight_class", "size"),
        "description",
        "lore",
        "known",
        "invented",
    ]

    def save_model(self, request: HttpRequest, obj: CreatureKind, form: Any, change: bool) -> None:
        if "injury_names" in form.changed_data:
            require_places_in(obj)
        super().save_model(request, obj, form, change)


@admin.register(Faction, site=site)
class FactionAdmin(WorldAdmin):
    list_display = ["name", "kind", "secret", "invented"]
    list_filter = ["kind", "secret", "invented"]
    fields = ["name", "kind", "secret", "angered", "teaches_herbs", "description", "invented"]
    inlines = [MiracleInline]


class WeaponSetInline(WorldInline):
    model = WeaponSet
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("weapons")


@admin.register(Style, site=site)
class StyleAdmin(WorldAdmin):
    spreadsheet = "styles"
    inlines = [WeaponSetInline]
    list_display = ["name", "skill", "invented"]
    list_filter = [("skill", admin.RelatedOnlyFieldListFilter), "invented"]
    fields = ["name", "skill", "description", "invented"]


class TradeSkillInline(WorldInline):
    model = TradeSkill
    fields = ["options", "count", "style"]


class TradeGearInline(WorldInline):
    model = TradeGear


@admin.register(Trade, site=site)
class TradeAdmin(WorldAdmin):
    list_display = ["name", "years", "funds", "core", "invented"]
    list_filter = ["core", "invented"]
    search_fields = ["name", "benefit"]
    inlines = [TradeSkillInline, TradeGearInline]
    fields = [
        ("name", "core"),
        ("years", "funds"),
        "factions",
        ("faction_kind", "faction_optional"),
        "benefit",
        "question",
        "description",
        "invented",
    ]
