from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.text.alphabet import NameOrder, name_order
from campaigns.web.fields import CampaignForm, MoneyField, Name, Number, Pick, PickMany
from characters.actions.gear import MOST_OF_A_THING
from characters.models import Armour, Character, Weapon


class Holder(Pick):
    """A character, or the party."""

    def offer_holders(self, form: CampaignForm, but: object) -> None:
        characters = Character.objects.open_to(form.viewer).active().order_by("is_npc", NameOrder("name"), "pk")
        self.offer_party_and(form, characters, but)

    def offer_party_and(self, form: CampaignForm, characters: Iterable[Character], but: object = None) -> None:
        party = form.viewer.campaign.party
        holders: dict[str, Any] = {"party": party, **{str(one.pk): one for one in characters}}
        self.rows = {key: one for key, one in holders.items() if one != but}
        names = [(key, "The party" if one is party else str(one)) for key, one in self.rows.items()]
        self.choices = [("", self.none)] * bool(self.none) + names


class WithAnother(CampaignForm):
    """A dealing between one holder and some other."""

    def __init__(self, *args: Any, holder: object, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        other = self.fields["other"]
        assert isinstance(other, Holder)
        other.offer_holders(self, but=holder)


class MoneyForm(WithAnother):
    amount = MoneyField(label="Amount", widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}))
    way = forms.ChoiceField(
        choices=[("pay", "Pay"), ("receive", "Receive")], error_messages={"required": "Tap Pay out or Receive."}
    )
    other = Holder(label="To or from", none="Someone else")
    reason = Name(label="What for", required=False)


class HandOverForm(WithAnother):
    quantity = Number(1, MOST_OF_A_THING, label="How many", initial=1)
    other = Holder(label="To", none="Nobody: used up or lost")


class AcquireForm(CampaignForm):
    """A weapon or armour from the lists, or anything else by name."""

    thing = forms.CharField(required=False)
    name = Name(label="Anything else", required=False, help_text="Arrows, rope, a sealed letter.")
    quantity = Number(1, MOST_OF_A_THING, label="How many", initial=1)
    amount = MoneyField(label="Price for all", required=False, help_text="Empty is the listed price.")
    free = forms.BooleanField(label="Found or given: nothing is paid", required=False)

    def limit(self) -> None:
        self.listed: dict[str, Weapon | Armour] = {
            f"{row._meta.model_name}-{row.pk}": row
            for rows in (Weapon.objects, Armour.objects)
            for row in rows.filter(campaign=self.viewer.campaign)
        }

    def ammunition(self) -> list[str]:
        kinds = {row.ammunition for row in self.listed.values() if isinstance(row, Weapon) and row.range}
        return sorted(kinds, key=name_order)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        by_name = {row.name.casefold(): row for row in self.listed.values()}
        name = data.get("name", "")
        data["thing"] = self.listed.get(data["thing"]) if data.get("thing") else by_name.get(name.casefold(), name)
        if not data["thing"]:
            self.add_error("name", "Tap a weapon or armour, or name something else.")
        elif data["free"] or data.get("amount") is None:
            data["amount"] = 0 if data["free"] else getattr(data["thing"], "price", 0) * data.get("quantity", 1)
        return data


class SplitForm(CampaignForm):
    amount = MoneyField(label="Amount", widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}))
    who = PickMany(label="Between")
    from_party = forms.BooleanField(label="Take it from the party's purse", required=False)

    def limit(self) -> None:
        self.offer("who", Character.objects.open_to(self.viewer).party())


class AmountForm(CampaignForm):
    amount = MoneyField()
