"""Base classes that keep the admin site inside one campaign, and make each of its edits an action."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import BaseModelAdmin
from django.core.exceptions import BadRequest
from django.db import IntegrityError, models
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.text import capfirst

from campaigns.admin import site
from campaigns.admin.deleting import Deletion
from campaigns.admin.forms import WorldForm, WorldInlineFormSet
from campaigns.admin.lists import sorted_by_name, with_links
from campaigns.log.action import Action, Repeated, acting
from campaigns.log.invariants import Invariant, breaches_of, first_new
from campaigns.models import GameRow
from campaigns.text.alphabet import fold
from campaigns.web import posting
from rulebook.errors import RuleError

DELETED = "This was deleted elsewhere after you opened it, so nothing was saved. Save again to add it anew."
NAME_IN_USE = "Nothing was saved: a row below takes a name that another still has. Give it a different one."


class InCampaign(BaseModelAdmin[Any]):
    """Any GM may edit, and sees the rows of one campaign alone, in lists and in pickers."""

    form = WorldForm

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        return with_links(super().get_queryset(request).filter(campaign=site.seat(request).campaign))

    def get_field_queryset(self, db: Any, db_field: Any, request: HttpRequest) -> models.QuerySet[Any]:
        rows = with_links(db_field.related_model._default_manager.filter(campaign=site.seat(request).campaign))
        ordering = site.site.get_model_admin(rows.model).get_ordering(request)
        return rows.order_by(*ordering) if ordering else rows

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(site.seats(request))

    has_view_permission = has_change_permission = has_delete_permission = has_module_permission

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)


class WorldInline(InCampaign, admin.StackedInline[Any, Any]):
    extra = 0
    formset = WorldInlineFormSet

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset = super().get_formset(request, obj, **kwargs)
        formset.form.request = request  # type: ignore[attr-defined]
        return formset


class WorldAdmin(InCampaign, admin.ModelAdmin[Any]):
    formfield_overrides = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
    spreadsheet = ""
    """The kind under which its rows are imported and exported, if they are."""
    invariants: list[Invariant] = []
    """Those that an edit of its rows could break. Checking all of the game's would hold the lock too long."""
    search_fields = ["name"]
    show_facets = admin.ShowFacets.NEVER

    def get_urls(self) -> list[Any]:
        return [url for url in super().get_urls() if not str(url.name).endswith("_history")]  # The log has it.

    def get_list_display(self, request: HttpRequest) -> Any:
        return [sorted_by_name(self.model, column) for column in super().get_list_display(request)]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [f"{path}__folded" for path in super().get_search_fields(request)]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, fold(search_term))

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.request, form.current_stamp = request, self._stamp(request, obj)
        form.refusal = getattr(request, "refusal", "")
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

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> Any:
        self._follow(request, object_id)
        view = super().changeform_view
        was_opened = "_stamp" in request.POST and self.has_add_permission(request)
        if object_id and was_opened and self.get_object(request, object_id) is None:
            request.refusal = DELETED  # type: ignore[attr-defined]
            return view(request, None, self._address("add"), extra_context)
        try:
            return self._as_action(request, lambda: view(request, object_id, form_url, extra_context))
        except RuleError as refusal:
            request.refusal = refusal.message  # type: ignore[attr-defined]
        except IntegrityError:  # Django compares an inline's rows with each other, but not with those stored.
            request.refusal = NAME_IN_USE  # type: ignore[attr-defined]
        return view(request, object_id, form_url, extra_context)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        self._follow(request, object_id)
        view = super().delete_view
        return self._as_deletion(request, lambda: view(request, object_id, extra_context))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        view = super().changelist_view
        return self._as_deletion(request, lambda: view(request, extra_context))

    def _address(self, view: str) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{view}")

    def _follow(self, request: HttpRequest, object_id: str | None) -> None:
        """A bookmark of a row in another of this GM's campaigns switches to that campaign."""
        if object_id and object_id.isascii() and object_id.isdigit():
            rows = self.model._default_manager.filter(pk=object_id[:30])
            site.switch(request, rows.values_list("campaign_id", flat=True).first())

    def _as_deletion(self, request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
        """Nothing was typed, so a refusal is told above the list."""
        try:
            return self._as_action(request, view)
        except RuleError as refusal:
            messages.error(request, refusal.message)
            return HttpResponseRedirect(self._address("changelist"))

    def _as_action(self, request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
        if request.method != "POST":
            return view()
        held: list[Any] = []
        request.held_messages = held  # type: ignore[attr-defined]
        try:
            with acting(site.seat(request), *posting.key_of(request)) as action, self.editing(action):
                request.action = action  # type: ignore[attr-defined]
                response = view()
                if not action.lines:
                    raise _NothingDone
        except OverflowError:  # An id that no row could have. SQLite cannot even look for it.
            raise BadRequest from None
        except _NothingDone:
            pass
        except Repeated:
            messages.info(request, "That was already saved.")
            return HttpResponseRedirect(self._address("changelist"))
        for args, kwargs in held:
            super().message_user(request, *args, **kwargs)
        return response

    def message_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """Django's word of success is held back until the edit can no longer be refused."""
        if hasattr(request, "held_messages"):
            request.held_messages.append((args, kwargs))
        else:
            super().message_user(request, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        deletion = Deletion(self.admin_site, self.model._default_manager.filter(pk__in=[row.pk for row in objs]))
        return deletion.going, deletion.counts, set(), deletion.in_the_way

    @contextmanager
    def editing(self, action: Action) -> Iterator[None]:
        """Goes round any edit of these rows, by a form or an import. It refuses one that the game could not bear."""
        before = breaches_of(self.invariants, action.campaign)
        yield
        self.after_edit(action)
        if breach := first_new(before, breaches_of(self.invariants, action.campaign)):
            raise RuleError(f"Nothing was saved. Otherwise {breach.words}.")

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
