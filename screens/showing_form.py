"""Which screens something is shown on."""

from django import forms

from campaigns.web.fields import CampaignForm, PickMany, PlainLine
from screens.queries.on_show import Screens


class ShowForm(CampaignForm):
    phones = PickMany(label="On the phones of", required=False)
    tv = forms.BooleanField(label="On the TV", required=False, initial=True, help_text="Everyone at the table sees it.")
    caption = PlainLine(80, label="Caption", required=False, help_text="Players never see the name of the file.")
    agreed = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)

    def limit(self) -> None:
        self.players = list(self.viewer.campaign.members.players())
        self.offer("phones", self.players)
        self.fields["phones"].initial = [player.pk for player in self.players]

    @property
    def screens(self) -> Screens:
        """Every one, until the GM chooses."""
        if not self.is_bound:
            return Screens(tuple(self.players), has_tv=True)
        chosen = self.so_far()
        return Screens(tuple(chosen.get("phones", ())), has_tv=chosen["tv"])
