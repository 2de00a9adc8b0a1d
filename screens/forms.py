"""Narrowing the log, and searching."""

from typing import Any

from django import forms
from django.db.models import Q

from campaigns.models.log import LineQuerySet
from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, Name, Pick
from characters.forms.pickers import shortlist
from characters.models import Character
from rulebook import calendar
from rulebook.errors import RuleError

LONGEST_QUERY = 200
LOG_KINDS = {
    "rolls": ["roll"],
    "tallies and notches": ["tally", "insight"],
    "health": ["health"],
    "conditions": ["condition"],
    "abilities": ["ability"],
    "fights": ["fight", "blow"],
    "maps and placing": ["prep"],
    "money and gear": ["money", "gear"],
    "downtime": ["plan", "downtime", "digest", "date", "calendar"],
    "places": ["city", "travel"],
    "people": ["people", "retainers"],
    "threads": ["thread"],
    "jotted notes": ["jotting"],
    "herbs": ["herbs"],
    "gambling": ["arena", "casino", "exchange", "cards"],
    "handouts": ["shown"],
    "the table and the world": ["table", "rules", "world", "notes"],
    "undoing": ["undo"],
}


class GameDate(Name):
    """A date as the site writes it, like "12 Thaw, year 3". Without a year it is this one."""

    viewer: Viewer

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        if not text:
            return None
        try:
            return calendar.parse(text, self.viewer.campaign.calendar.months, self.viewer.date().year)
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
        everyone = Character.objects.filter(campaign=self.viewer.campaign).only("name", "is_npc")
        if not self.viewer.is_gm:
            everyone = everyone.filter(Q(player=self.viewer.member) | Q(is_npc=False, status=Character.Status.ACTIVE))
        self.offer("character", shortlist(self, "character", everyone))
        for field in self.fields.values():
            if isinstance(field, GameDate):
                field.viewer = self.viewer

    @property
    def is_narrowed(self) -> bool:
        return any(self.so_far().values()) or bool(self.errors)

    @property
    def has_dates(self) -> bool:
        return self.cleaned_data["since"] is not None or self.cleaned_data["until"] is not None

    def narrow(self, lines: LineQuerySet) -> LineQuerySet:
        data = self.so_far()
        if data.get("character"):
            lines = lines.about(data["character"])
        if data.get("kind"):
            lines = lines.filter(kind__in=LOG_KINDS[data["kind"]])
        if data.get("since") is not None:
            lines = lines.filter(day__gte=data["since"])
        if data.get("until") is not None:
            lines = lines.filter(day__lte=data["until"])
        return lines


class SearchForm(forms.Form):
    q = forms.Field(required=False)

    def clean_q(self) -> str:
        """Nothing is refused. No database takes a NUL, so those are dropped, and so is the end of a long query."""
        return str(self.cleaned_data["q"] or "").replace("\0", "")[:LONGEST_QUERY]
