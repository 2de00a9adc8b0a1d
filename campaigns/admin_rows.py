"""Base classes that keep the admin site inside one campaign, and make each of its edits an action."""

import hashlib
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import BaseModelAdmin
from django.core.exceptions import BadRequest
from django.db import models
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.text import capfirst

from campaigns import admin_site, replies
from campaigns.action import Action, Repeated, acting
from campaigns.fields import MoneyField
from campaigns.models import GameRow
from rulebook.errors import RuleError


class WorldForm(forms.ModelForm[Any]):
    """The campaign is no field of the form, yet uniqueness within it must be checked."""

    request: HttpRequest
    current_stamp = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.campaign = admin_site.seat(self.request).campaign
        if "price" in self.fields:
            self.fields["price"] = price = MoneyField(
                label=self.fields["price"].label, required=self.fields["price"].required
            )
            price.house = self.instance.campaign.rules.house

    def _get_validation_exclusions(self) -> set[str]:
        return set(super()._get_validation_exclusions()) - {"campaign"}  # type: ignore[misc]

    def clean(self) -> dict[str, Any] | None:
        if self.current_stamp and self.data.get("_stamp") != self.current_stamp:
            raise forms.ValidationError(
                "This was changed elsewhere after you opened it, so nothing was saved. "
                "Open it again to see the change, or save again to replace it."
            )
        return super().clean()


class InCampaign(BaseModelAdmin[Any]):
    """Any GM may edit, and sees the rows of one campaign alone, in lists and in pickers."""

    form = WorldForm

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        return super().get_queryset(request).filter(campaign=admin_site.seat(request).campaign)

    def get_field_queryset(self, db: Any, db_field: Any, request: HttpRequest) -> models.QuerySet[Any]:
        rows: models.QuerySet[Any] = db_field.related_model._default_manager.all()
        return rows.filter(campaign=admin_site.seat(request).campaign)

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(admin_site.seats(request))

    has_view_permission = has_change_permission = has_delete_permission = has_module_permission

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)


class WorldInline(InCampaign, admin.StackedInline[Any, Any]):
    extra = 0

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset = super().get_formset(request, obj, **kwargs)
        formset.form.request = request  # type: ignore[attr-defined]
        return formset


class WorldAdmin(InCampaign, admin.ModelAdmin[Any]):
    formfield_overrides = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
    spreadsheet = ""
    """The kind under which its rows are imported and exported, if they are."""
    search_fields = ["name"]
    show_facets = admin.ShowFacets.NEVER

    def get_urls(self) -> list[Any]:
        return [url for url in super().get_urls() if not str(url.name).endswith("_history")]  # The log has it.

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.request, form.current_stamp = request, self._stamp(request, obj)
        return form

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context["stamp"] = context["adminform"].form.current_stamp
        return super().render_change_form(request, context, *args, **kwargs)

    def _stamp(self, request: HttpRequest, row: GameRow | None) -> str:
        """A digest of the stored row, its links and its inlines, by which a stale form is known."""
        if not (row and row.pk):
            return ""
        querysets = [self.model._default_manager.filter(pk=row.pk)]
        for inline in self.get_inline_instances(request, row):
            parent = next(field for field in inline.model._meta.fields if field.related_model is self.model)
            querysets.append(inline.model._default_manager.filter(**{parent.name: row}))
        stored = []
        for rows in querysets:
            columns = [field.name for field in (*rows.model._meta.concrete_fields, *rows.model._meta.many_to_many)]
            stored += sorted(map(repr, rows.values_list(*columns)))
        return hashlib.sha256(repr(stored).encode()).hexdigest()

    def changeform_view(self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any) -> Any:
        self._follow(request, object_id)
        view = super().changeform_view
        return self._as_action(request, lambda: view(request, object_id, *args, **kwargs))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        self._follow(request, object_id)
        view = super().delete_view
        return self._as_action(request, lambda: view(request, object_id, extra_context))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        view = super().changelist_view
        return self._as_action(request, lambda: view(request, extra_context))

    def _follow(self, request: HttpRequest, object_id: str | None) -> None:
        """A bookmark of a row in another of this GM's campaigns switches to that campaign."""
        if object_id and object_id.isascii() and object_id.isdigit():
            rows = self.model._default_manager.filter(pk=object_id[:30])
            admin_site.switch(request, rows.values_list("campaign_id", flat=True).first())

    def _as_action(self, request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
        if request.method != "POST":
            return view()
        try:
            with acting(admin_site.seat(request), *replies.key_of(request)) as action:
                request.action = action  # type: ignore[attr-defined]
                response = view()
                if not action.lines:
                    raise _NothingDone
                self.after_edit(action)
        except OverflowError:  # An id that no row could have. SQLite cannot even look for it.
            raise BadRequest from None
        except _NothingDone:
            return response
        except Repeated:
            messages.info(request, "That was already saved.")
        except RuleError as refusal:
            list(messages.get_messages(request))  # Drops Django's word of success.
            messages.error(request, refusal.message)
        else:
            return response
        return HttpResponseRedirect(reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist"))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would quietly drop many-to-many links to the row. They are uses too, and so in the way."""
        doomed, counts, _, protected = super().get_deleted_objects(objs, request)
        for link in self.opts.related_objects:
            if link.many_to_many and link.related_model is not self.model:
                users = link.related_model._base_manager.filter(**{f"{link.field.name}__in": objs}).distinct()  # type: ignore[union-attr]
                protected += [f"{capfirst(user._meta.verbose_name)}: {user}" for user in users]
        return doomed, counts, set(), protected

    def after_edit(self, action: Action) -> None:
        """Bring the game in line with the edit, or refuse it with a `RuleError`."""

    def _tell(self, request: HttpRequest, row: Any, verb: str) -> None:
        action: Action = request.action  # type: ignore[attr-defined]
        action.tell("world", f"{capfirst(self.opts.verbose_name)} “{row}” {verb}.", about=[row])

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        self._tell(request, obj, "added")

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        fields = [name.lower() for part in message for name in part.get("changed", {}).get("fields", [])]
        self._tell(request, obj, f"changed: {', '.join(dict.fromkeys(fields))}" if fields else "saved")

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for row in queryset:
            self._tell(request, row, "deleted")


class _NothingDone(Exception):
    """The POST only showed a form's errors or a confirmation, so it is no event and spends no key."""
