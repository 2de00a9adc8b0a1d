"""The base classes of every app's pages on the admin site. They keep it inside one campaign."""

import hashlib
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.options import BaseModelAdmin
from django.db import models
from django.http import HttpRequest
from django.utils.text import capfirst

from campaigns.admin import visits
from campaigns.admin.deleting import ListedDeletion
from campaigns.admin.editing import ActingAdmin
from campaigns.admin.forms import WorldForm
from campaigns.admin.inlines import WorldInlineFormSet, link_to_parent, with_lost_rows_as_new
from campaigns.admin.lists import sorted_by_name, with_links
from campaigns.admin.ranks import with_rank_named
from campaigns.admin.site import site
from campaigns.models import GameRow
from campaigns.text.alphabet import fold


class InCampaign(BaseModelAdmin[Any]):
    """Any GM may edit, and sees the rows of one campaign alone, in lists and in pickers."""

    form = WorldForm

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        return with_links(super().get_queryset(request).filter(campaign=visits.campaign(request)))

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        kwargs["queryset"] = _choices(request, db_field.related_model)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        kwargs["queryset"] = _choices(request, db_field.related_model)
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        """Only the starter world is marked "invented". The box is there to take the mark off, never to put it on."""
        fields = super().get_fields(request, obj)
        if getattr(obj, "invented", False):
            return fields
        return [name for name in fields if name != "invented"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return visits.is_gm(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return visits.is_gm(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return visits.is_gm(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return visits.is_gm(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return visits.is_gm(request)


def _choices(request: HttpRequest, model: Any) -> models.QuerySet[Any]:
    """What a picker offers, in the order of that model's own list."""
    rows = with_links(model._default_manager.filter(campaign=visits.campaign(request)))
    if site.is_registered(model) and (ordering := site.get_model_admin(model).get_ordering(request)):
        return rows.order_by(*ordering)
    return rows


class WorldInline(InCampaign, admin.StackedInline[Any, Any]):
    extra = 0
    formset = WorldInlineFormSet

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **kwargs)
        formset.form.campaign = visits.campaign(request)  # Django has made the form's class for this request alone.
        return formset


class WorldAdmin(InCampaign, ActingAdmin):
    formfield_overrides = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
    spreadsheet = ""
    """The kind under which its rows are imported and exported, if they are."""
    search_fields = ["name"]
    show_facets = admin.ShowFacets.NEVER

    def get_urls(self) -> list[Any]:
        return [url for url in super().get_urls() if not str(url.name).endswith("_history")]  # The log has it.

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        own_context = {"spreadsheet": self.spreadsheet, "title": capfirst(self.opts.verbose_name_plural)}
        return super().changelist_view(request, own_context | (extra_context or {}))

    def get_list_display(self, request: HttpRequest) -> Any:
        ladder = visits.campaign(request).rules.house.ladder
        columns = [sorted_by_name(self.model, column) for column in super().get_list_display(request)]
        return [with_rank_named(self.model, column, ladder) for column in columns]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [f"{path}__folded" for path in super().get_search_fields(request)]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, fold(search_term))

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form_class: Any = super().get_form(request, obj, change, **kwargs)  # It is made for this request alone.
        form_class.campaign = visits.campaign(request)
        form_class.current_stamp = self._stamp(request, obj)
        form_class.refusal = visits.of(request).refusal
        return form_class

    def get_formset_kwargs(self, request: HttpRequest, obj: Any, inline: Any, prefix: str) -> dict[str, Any]:
        kwargs = super().get_formset_kwargs(request, obj, inline, prefix)
        if "data" in kwargs:
            kwargs["data"] = with_lost_rows_as_new(kwargs["data"], prefix, inline.model, parent=obj)
        return kwargs

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        deletion = ListedDeletion(self.admin_site, self.model._default_manager.filter(pk__in=[row.pk for row in objs]))
        permissions_needed: set[str] = set()
        return deletion.going, deletion.counts, permissions_needed, deletion.in_the_way

    def rows_on_its_form(self, request: HttpRequest, row: GameRow) -> list[models.QuerySet[Any]]:
        querysets = [self.model._default_manager.filter(pk=row.pk)]
        for inline in self.get_inline_instances(request, row):
            querysets.append(inline.model._default_manager.filter(**{link_to_parent(inline.model, row): row}))
        return querysets

    def _stamp(self, request: HttpRequest, row: GameRow | None) -> str:
        """A digest of the stored row, its links and its inlines, by which a stale form is known."""
        if not (row and row.pk):
            return ""
        stored = []
        for rows in self.rows_on_its_form(request, row):
            columns = [field.name for field in (*rows.model._meta.concrete_fields, *rows.model._meta.many_to_many)]
            stored += sorted(map(repr, rows.values_list(*columns)))
        return hashlib.sha256(repr(stored).encode()).hexdigest()
