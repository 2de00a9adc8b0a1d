from typing import Any

from django import forms
from django.db.models import Q

from campaigns.fields import Field, Name, Number, Pick, PickMany, TableForm, Text
from campaigns.models.log import LineQuerySet
from campaigns.viewer import Viewer
from characters.models import Character
from play.archive.format import MOST_BYTES
from play.models import Page
from rulebook import calendar
from rulebook.downtime import YEAR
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


class DateForm(TableForm):
    day = Number(1, 999, label="Day")
    month = forms.TypedChoiceField(coerce=int, label="Month")
    year = Number(1, 9999, label="Year")

    def limit(self) -> None:
        month: Any = self.fields["month"]
        month.choices = [(number, name) for number, (name, _) in enumerate(self.viewer.campaign.calendar.months)]
        self.start_at(self.viewer.today)

    def start_at(self, day: int) -> None:
        self.initial = vars(self.viewer.date(day))

    def chosen_day(self) -> int:
        data = self.cleaned_data
        return calendar.day_of(data["year"], data["month"], data["day"], self.viewer.campaign.calendar.months)


class OccasionForm(DateForm):
    title = Name(120, label="What happens")
    public = forms.BooleanField(label="Players know of it", required=False)


class PassForm(TableForm):
    """With no days, time passes until the next thing happens."""

    days = Number(1, YEAR, label="Days", required=False)

    def limit(self) -> None:
        self.fields["days"].error_messages["max_value"] = f"Pass at most a year, {YEAR} days, in one step."


class PageForm(TableForm):
    title = Name(120, label="Title", show_hidden_initial=True)
    text = Text(
        label="Text",
        rows=14,
        max_length=None,
        help_text="Markdown. [[Name]] links to a person, place, faction, herb or page.",
    )
    was = forms.CharField(required=False, strip=False)
    audience = forms.ChoiceField(
        label="Who reads it",
        choices=Page.Audience.choices,
        widget=forms.RadioSelect,
        show_hidden_initial=True,
        help_text="The GM can read every page.",
    )
    readers = PickMany(label="The chosen players", required=False, show_hidden_initial=True)

    def __init__(self, *args: Any, page: Page | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("readers", self.viewer.campaign.members.players())
        if page and not page.is_run_by(self.viewer):
            del self.fields["audience"], self.fields["readers"]

    def clean_was(self) -> str:
        return str(self.cleaned_data["was"]).replace("\r\n", "\n")

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("audience") == Page.Audience.CHOSEN and not self.cleaned_data.get("readers"):
            self.add_error("readers", "Pick at least one player.")
        return self.cleaned_data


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


class LogFilterForm(TableForm):
    character = Pick(label="About", none="Anyone")
    kind = forms.ChoiceField(
        label="Kind", required=False, choices=[("", "Any"), *((name, name.capitalize()) for name in LOG_KINDS)]
    )
    since = GameDate(label="From", required=False, help_text="Like 12 Thaw, year 3.")
    until = GameDate(label="To", required=False)

    def limit(self) -> None:
        everyone = Character.objects.filter(campaign=self.viewer.campaign).only("name").order_by("is_npc", "name")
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


class ImportForm(forms.Form):
    bound_field_class = Field

    file = forms.FileField(
        label=f"A campaign's file, of at most {MOST_BYTES // 10**6} MB",
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={"required": "Choose a file.", "empty": "The file is empty."},
    )
    world_only = forms.BooleanField(
        label="Only its world, for a new party",
        required=False,
        help_text="World data, house rules, the calendar, NPCs and your journal. What was revealed stays revealed.",
    )
    name = Name(label="A new name", required=False, help_text="Empty keeps the one in the file.")
