"""Makes each edit on the admin site an action, which is logged, acts once and can be undone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.core.exceptions import BadRequest
from django.db import IntegrityError, models
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.text import capfirst

from campaigns.admin import visits
from campaigns.admin.addresses import address_of
from campaigns.log.action import Action, Repeated, acting
from campaigns.log.invariants import Invariant, breaches_of, first_new
from campaigns.web import posting
from rulebook.errors import RuleError

DELETED = "This was deleted elsewhere after you opened it, so nothing was saved. Save again to add it anew."
NAME_IN_USE = "Nothing was saved: a row below takes a name that another still has. Give it a different one."

DjangosView = Callable[[], HttpResponse]


class _NothingDone(Exception):
    """The POST only showed a form's errors or a confirmation, so it is no event and spends no key."""


class ActingAdmin(admin.ModelAdmin[Any]):
    invariants: list[Invariant] = []
    """Those that an edit of its rows could break. Checking all of the game's would hold the lock too long."""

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

    # Django's views, each inside an action.

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return self._as_saving(request, partial(super().add_view, request, form_url, extra_context))

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        is_stored = self._switch_to_campaign_of(request, object_id)
        was_opened = "_stamp" in request.POST
        if was_opened and not is_stored and self.has_add_permission(request):
            visits.of(request).refusal = DELETED
            return super().add_view(request, address_of(self.model, "add"), extra_context)
        return self._as_saving(request, partial(super().change_view, request, object_id, form_url, extra_context))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        self._switch_to_campaign_of(request, object_id)
        return self._as_deletion(request, partial(super().delete_view, request, object_id, extra_context))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return self._as_deletion(request, partial(super().changelist_view, request, extra_context))

    def _switch_to_campaign_of(self, request: HttpRequest, object_id: str) -> bool:
        """A bookmark may be of a row in another of this GM's campaigns. False if none of them has the row."""
        if not (object_id.isascii() and object_id.isdigit()):
            return False
        rows = self.model._default_manager.filter(pk=object_id[:30])
        return visits.switch(request, rows.values_list("campaign_id", flat=True).first())

    def _as_saving(self, request: HttpRequest, view: DjangosView) -> HttpResponse:
        """After a refusal the view runs again. Its form then fails with the reason, and so keeps what was typed."""
        try:
            return self._as_action(request, view)
        except RuleError as refusal:
            visits.of(request).refusal = refusal.message
        except IntegrityError:  # Django compares an inline's rows with each other, but not with those stored.
            visits.of(request).refusal = NAME_IN_USE
        return view()

    def _as_deletion(self, request: HttpRequest, view: DjangosView) -> HttpResponse:
        """Nothing was typed, so a refusal is told above the list."""
        try:
            return self._as_action(request, view)
        except RuleError as refusal:
            messages.error(request, refusal.message)
            return HttpResponseRedirect(address_of(self.model, "changelist"))

    def _as_action(self, request: HttpRequest, view: DjangosView) -> HttpResponse:
        if request.method != "POST":
            return view()
        visit = visits.of(request)
        try:
            with acting(visits.seat(request), *posting.key_of(request)) as action, self.editing(action):
                visit.edit = edit = visits.Edit(action)
                response = view()
                if not action.lines:
                    raise _NothingDone
                LogEntry.objects.all().delete()  # Django's own history is never shown, and would outlive the campaign.
        except OverflowError:  # An id that no row could have. SQLite cannot even look for it.
            raise BadRequest from None
        except _NothingDone:
            pass
        except Repeated:
            messages.info(request, "That was already saved.")
            return HttpResponseRedirect(address_of(self.model, "changelist"))
        finally:
            visit.edit = None
        for send_message in edit.held_messages:
            send_message()
        return response

    def message_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        """Django's word of success is held back until the edit can no longer be refused."""
        send_message = partial(super().message_user, request, *args, **kwargs)
        if edit := visits.of(request).edit:
            edit.held_messages.append(send_message)
        else:
            send_message()

    # Django's hooks, which write the action's lines in the log.

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not change:
            self._tell(request, form.instance, "added")
        elif labels := _changed_labels(form, formsets):
            self._tell(request, form.instance, f"changed: {', '.join(labels)}")
        else:
            self._tell(request, form.instance, "saved")

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self._tell(request, obj, "deleted")
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        for row in queryset:
            self._tell(request, row, "deleted")
        super().delete_queryset(request, queryset)

    def _tell(self, request: HttpRequest, row: Any, verb: str) -> None:
        noun = capfirst(self.model._meta.verbose_name)
        visits.action(request).tell("world", f"{noun} “{row}” {verb}.", about=[row])


def _changed_labels(form: Any, formsets: Any) -> list[str]:
    """Of the fields that changed in a form and in its inlines' stored rows, each label once."""
    labels = [form[name].label for name in form.changed_data]
    for formset in formsets:
        for _row, names in formset.changed_objects:
            labels += [formset[0][name].label for name in names]
    return list(dict.fromkeys(label.lower() for label in labels))
