"""Choosing who moves into a block, and where a person lives."""

from itertools import groupby
from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Pick
from characters.forms.pickers import shortlist
from characters.models import Character
from cities.models import Block


class MoveInForm(CampaignForm):
    who = Pick(label="Who", widget=forms.RadioSelect)
    secret = forms.BooleanField(
        label="In secret", required=False, help_text="Players who know them do not learn that they live here."
    )

    def __init__(self, *args: Any, block: Block, **kwargs: Any) -> None:
        self.block = block
        super().__init__(*args, **kwargs)

    def limit(self) -> None:
        people = Character.objects.open_to(self.viewer).active().npcs().exclude(home__block=self.block)
        self.offer("who", shortlist(self, "who", people, living_only=True))


class HomeForm(CampaignForm):
    home = Pick(label="Home", none="Nowhere")

    def limit(self) -> None:
        """The blocks are listed under their neighborhoods."""
        names = ["name", "neighborhood__name", "neighborhood__city__name"]
        blocks = Block.objects.filter(campaign=self.viewer.campaign).select_related("neighborhood__city").only(*names)
        listed = list(blocks.order_by("neighborhood__city", "neighborhood", "pk"))
        self.offer("home", listed)
        field: Any = self.fields["home"]
        groups = [
            (str(neighborhood), [(str(block.pk), block.name) for block in its_blocks])
            for neighborhood, its_blocks in groupby(listed, key=lambda block: block.neighborhood)
        ]
        field.choices = [("", field.none), *groups]
