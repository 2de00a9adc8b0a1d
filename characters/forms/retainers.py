"""Hiring retainers, paying what they are owed, and their morale."""

from campaigns.web.fields import CampaignForm, Number, Pressed
from characters.forms.belongings import Holder
from characters.forms.fields import Ids
from characters.models import Character
from rulebook.retainers import BRAVEST


class HireForm(CampaignForm):
    hire = Ids()
    none = Pressed()


class DebtForm(CampaignForm):
    purse = Holder(label="From the purse of", required=False)

    def limit(self) -> None:
        field = self.fields["purse"]
        assert isinstance(field, Holder)
        field.offer_party_and(self, Character.objects.open_to(self.viewer).party().living())


class MoraleForm(CampaignForm):
    morale = Number(BRAVEST, 20)
