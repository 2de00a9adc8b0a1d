"""What the Tonight card and a jotted note send."""

from django import forms

from campaigns.web.fields import CampaignForm, Name, Pressed

LONGEST_LINE = 500


class LineForm(CampaignForm):
    text = Name(max_length=LONGEST_LINE, label="A line for tonight")


class TickForm(CampaignForm):
    line = forms.CharField(max_length=16)
    untick = Pressed()


class JottingForm(CampaignForm):
    # In a text area, what is half typed is kept as a draft.
    text = Name(max_length=LONGEST_LINE, label="Note", widget=forms.Textarea({"rows": 2}))
    public = Pressed()

    def limit(self) -> None:
        self.fields["text"].widget.attrs |= {"autofocus": True, "enterkeyhint": "done", "data-enter-sends": True}
