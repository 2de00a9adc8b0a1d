"""Narrowing the log."""

from typing import Any

from django import forms
from django.db.models import Q

from campaigns.models.log import LineQuerySet
from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, Name, Pick
from characters.models import Character
from rulebook import calendar
from rulebook.errors import RuleError

LOG_KINDS = {
    "rolls": ["roll"],
    "tallies and notches": ["tally", "insight"],
    "health": ["health"],
    "fights": ["fight", "blow"],
    "money and gear": ["money", "gear"],
    "downtime": ["plan", "downtime", "digest", "date", "calendar"],
    "places": ["city", "travel"],
    "people": ["people", "retainers"],
    "herbs": ["herbs"],
    "gambling": ["arena", "casino", "exchange", "cards"],
    "the table and the world": ["table", "rules", "world", "notes"],
    "undoing": ["undo"],
}


class GameDate(Name):
    """A date as the site writes it, like "12 Thaw, year 3". Without a year it is this one."""

    viewer: Viewer

    def clean(self, value: Any) -> int | None:
        text, months = super().clean(value), self.viewer.campaign.calendar.months
        if not text:
            return None
        try:
            return calendar.parse(text, months, self.viewer.date().year)
        except RuleError as error:
            raise forms.ValidationError(error.message) from None


class LogFilterForm(CampaignForm):
    character = Pick(label="About", none="Anyone")
    kind = forms.ChoiceField(
        label="Kind", required=False, choices=[("", "Any"), *((name, name.capitalize()) for name in LOG_KINDS)]
    )
    since = GameDate(label="From", required=False, help_text="Like 12 Thaw, year 3.")
    until = GameDate(label="To", required=False)

    def limit(self) -> None:
        everyone = (
            Character.objects.filter(campaign=self.viewer.campaign).only("name").order_by("is_npc", NameOrder("name"))
        )
        known = Q(player=self.viewer.member) | Q(is_npc=False, status=Character.Status.ACTIVE)
        self.offer("character", everyone if self.viewer.is_gm else everyone.filter(known))
        for field in self.fields.values():
            if isinstance(field, GameDate):
                field.viewer = self.viewer

    def narrow(self, lines: LineQuerySet) -> LineQuerySet:
        data = self.so_far()
        if data.get("character"):
            lines = lines.about(data["character"])
        if data.get("kind"):
            lines = lines.filter(kind__in=LOG_KINDS[data["kind"]])
        days = {
            lookup: data[name]
            for name, lookup in (("since", "day__gte"), ("until", "day__lte"))
            if data.get(name) is not None
        }
        return lines.filter(**days)
