"""Dates, and passing days."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Name, Number
from downtime.actions.previews import ANSWER_PREFIX, TimeToPass
from rulebook import calendar
from rulebook.downtime import YEAR


class DateForm(CampaignForm):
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


class PassForm(CampaignForm):
    """With no days, time passes until the next thing happens."""

    days = Number(1, YEAR, label="Days", required=False)
    start = forms.IntegerField(required=False, error_messages={"invalid": "That preview names no day. Pick again."})

    def limit(self) -> None:
        self.fields["days"].error_messages["max_value"] = f"Pass at most a year, {YEAR} days, in one step."

    def asked(self) -> TimeToPass:
        """The fields for the GM's answers are not declared, since only passing the days tells what will be asked."""
        answers = {
            name.removeprefix(ANSWER_PREFIX): str(self.data[name])
            for name in self.data
            if name.startswith(ANSWER_PREFIX)
        }
        return TimeToPass(days=self.cleaned_data["days"], start=self.cleaned_data["start"], answers=answers)


class ConfirmForm(PassForm):
    version = forms.CharField(required=False, strip=False)

    def clean_version(self) -> int | None:
        """Anything but a number names no preview, and is refused as a stale one is."""
        text = self.cleaned_data["version"]
        if text.isascii() and text.isdigit() and len(text) < 16:
            return int(text)
        return None
