"""The campaign's months."""

import re
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from campaigns.admin import visits
from campaigns.admin.base import WorldAdmin
from campaigns.admin.forms import WorldForm
from campaigns.admin.site import site
from campaigns.log import redating
from campaigns.models import Calendar


class MonthsField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 14})

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return "\n".join(f"{name}, {days}" for name, days in value)
        return value

    def clean(self, value: Any) -> list[list[Any]]:
        months = []
        for typed_line in super().clean(value).splitlines():
            line = typed_line.strip()
            if not line:
                continue
            match = re.fullmatch(r"(.{1,30}?)[\s,;:]+([0-9]{1,3})", line)
            if not match or not int(match[2]):
                raise forms.ValidationError(f"“{line}” should be a name and 1 to 999 days, like “Thaw, 30”.")
            months.append([match[1], int(match[2])])
        return months


class CalendarForm(WorldForm):
    months = MonthsField(
        max_length=2000,
        help_text="One month on each line, with its days. Today, the log and your events keep their dates, "
        "and whatever is due stays as many days away.",
    )


@admin.register(Calendar, site=site)
class CalendarAdmin(WorldAdmin):
    form = CalendarForm
    search_fields = []

    def save_model(self, request: HttpRequest, obj: Calendar, form: Any, change: bool) -> None:
        redating.change_months(visits.action(request), obj.months)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
