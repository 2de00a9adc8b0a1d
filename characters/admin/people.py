"""Characters and NPCs on the admin site. Every change goes through the actions that the pages use."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import flatten_fieldsets
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.admin import visits
from campaigns.admin.base import WorldAdmin
from campaigns.admin.site import site
from characters.actions import editing, people
from characters.admin.forms import form_with, skill_field
from characters.models import Character, Skill, Track
from characters.queries import cast, lookups
from rulebook.money import show
from rulebook.ranks import APTITUDES


class GroupFilter(admin.SimpleListFilter):
    title = "group"
    parameter_name = "group"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(group.value, title) for group, title in cast.TITLES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        for group, is_member in cast.MEMBERS.items():
            if self.value() == group:
                return queryset.filter(is_member)
        return queryset


@admin.register(Character, site=site)
class CharacterAdmin(WorldAdmin):
    list_display = ["name", "group", "player", "status", "secret", "coins"]
    list_filter = [GroupFilter, "hidden", ("status", admin.AllValuesFieldListFilter)]
    search_fields = ["name", "alias"]
    change_list_template = "admin/character_list.html"
    save_on_top = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        """Applicants are not part of the world until they are hired."""
        everyone = Character.objects.filter(campaign=visits.campaign(request))
        hired = everyone.exclude(status=Character.Status.APPLICANT)
        return hired.select_related("player", "service", "campaign__rules")

    @admin.display(description="group")
    def group(self, character: Character) -> str:
        return cast.TITLES[cast.group_of(character)]

    @admin.display(description="hidden", ordering="hidden")
    def secret(self, character: Character) -> str:
        if character.hidden:
            return f"As “{character.public_name}”"
        return ""

    @admin.display(description="purse", ordering="purse")
    def coins(self, character: Character) -> str:
        return show(character.purse, character.campaign.rules.house)

    # A new character needs a trade or a rank, which no plain form could ask for.

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return redirect("builder", visits.campaign(request).pk)

    # The form.

    def _skills(self, request: HttpRequest) -> list[Skill]:
        return list(Skill.objects.filter(campaign=visits.campaign(request)))

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        who = ["name", "player"]
        if obj.is_npc:
            who = ["name", "alias", "hidden", "is_goon"]
        fieldsets: list[Any] = [(None, {"fields": [*who, "colour", "status", "weapon", "armour", "purse"]})]
        skills = self._skills(request)
        for aptitude in APTITUDES:
            notches = [skill_field(skill) for skill in skills if skill.aptitude == aptitude]
            title = f"{aptitude.title()}, and the notches in its skills"
            fieldsets.append((title, {"fields": [aptitude, *notches], "classes": ["side-by-side"]}))
        body = ["max_injuries", "set_health", "set_weight_class", "set_speed", "size"]
        fieldsets.append(("Body", {"fields": body, "classes": ["side-by-side"]}))
        fieldsets.append(("Background", {"fields": ["memberships", "styles", "benefits", "gm_notes"]}))
        return fieldsets

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        shown = kwargs.get("fields") or flatten_fieldsets(self.get_fieldsets(request, obj))
        top = visits.campaign(request).rules.house.ladder.top
        kwargs |= {"form": form_with(self._skills(request), shown, top), "fields": shown}
        return super().get_form(request, obj, change, **kwargs)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "player":
            return db_field.formfield(queryset=visits.campaign(request).members.players())
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def rows_on_its_form(self, request: HttpRequest, row: Any) -> list[QuerySet[Any]]:
        return [*super().rows_on_its_form(request, row), Track.objects.filter(character=row)]

    # Saving and deleting.

    def save_model(self, request: HttpRequest, obj: Character, form: Any, change: bool) -> None:
        action = visits.action(request)
        stored = lookups.character(action, obj.pk)  # Django has already put what was typed into `obj`.
        editing.revise(action, stored, form.changed_notches(), **form.changes())

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """The actions have saved the links too, and told the log."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Their skills, gear and plans go with them, and nothing stands in the way."""
        names = [character.name for character in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Character) -> None:
        people.delete(visits.action(request), obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for character in queryset:
            self.delete_model(request, character)
