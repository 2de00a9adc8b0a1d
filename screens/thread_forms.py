"""The forms of threads and their tracks."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Number, PlainLine, Pressed, Text
from rulebook.downtime import YEAR
from rulebook.progress_tracks import FEWEST_STEPS, MOST_STEPS
from screens.thing_forms import RowForm
from threads.models import LONGEST_DESCRIPTION, LONGEST_NAME, LONGEST_UNIT, Thread


class TrackForm(RowForm):
    steps = Number(FEWEST_STEPS, MOST_STEPS, label="Steps", help_text=f"From {FEWEST_STEPS} to {MOST_STEPS}.")
    unit = PlainLine(LONGEST_UNIT, label="They are called", required=False, help_text="Such as clues.")
    days_per_step = Number(1, YEAR, label="Days for a step", required=False, help_text="If it fills by itself.")
    track_is_secret = forms.BooleanField(
        label="Secret track", required=False, help_text="Players see no track, even while they know of the thread."
    )


class NewThreadForm(TrackForm):
    name = PlainLine(LONGEST_NAME, label="Name", error_messages={"required": "Type a name."})
    description = Text(rows=2, max_length=LONGEST_DESCRIPTION, label="What is known")
    reveal = Pressed()

    def limit(self) -> None:
        self.fields["name"].widget.attrs["autofocus"] = True
        self.fields["steps"].required = False

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors and not values["steps"] and (values["unit"] or values["days_per_step"]):
            self.add_error("steps", f"A track needs its steps: from {FEWEST_STEPS} to {MOST_STEPS}.")
        return values


class MoveForm(CampaignForm):
    by = Number(-MOST_STEPS, MOST_STEPS)


class StatusForm(CampaignForm):
    status = forms.ChoiceField(choices=Thread.Status.choices)
