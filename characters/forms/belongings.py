"""Moving money and things."""

from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.text.alphabet import name_order
from campaigns.web.fields import CampaignForm, MoneyField, Name, Number, Pick, PickMany
from characters.actions.gear import MOST_OF_A_THING, Thing
from characters.forms.pickers import shortlist
from characters.models import Armour, Character, Weapon


class Holder(Pick):
    """A character, or the party."""

    def offer_party_and(self, form: CampaignForm, characters: Iterable[Character], but: object = None) -> None:
        party = form.viewer.campaign.party
        self.rows = {}
        choices = []
        if self.none:
            choices.append(("", self.none))
        if party != but:
            self.rows["party"] = party
            choices.append(("party", "The party"))
        for character in characters:
            if character != but:
                self.rows[str(character.pk)] = character
                choices.append((str(character.pk), character.name))
        self.choices = choices


class WithAnother(CampaignForm):
    """A dealing between one holder and some other."""

    def __init__(self, *args: Any, holder: object, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        other = self.fields["other"]
        assert isinstance(other, Holder)
        candidates = Character.objects.open_to(self.viewer).active().only("name", "is_npc")
        if isinstance(holder, Character):
            candidates = candidates.exclude(pk=holder.pk)
        characters = shortlist(self, "other", candidates)
        other.offer_party_and(self, characters, but=holder)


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
        self.listed: dict[str, Weapon | Armour] = {}
        for weapon in Weapon.objects.filter(campaign=self.viewer.campaign):
            self.listed[f"weapon-{weapon.pk}"] = weapon
        for armour in Armour.objects.filter(campaign=self.viewer.campaign):
            self.listed[f"armour-{armour.pk}"] = armour

    def ammunition(self) -> list[str]:
        kinds = {row.ammunition for row in self.listed.values() if isinstance(row, Weapon) and row.range}
        return sorted(kinds, key=name_order)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["thing"] = thing = self._thing(data.get("thing", ""), data.get("name", ""))
        if not thing:
            self.add_error("name", "Tap a weapon or armour, or name something else.")
        elif data["free"]:
            data["amount"] = 0
        elif data.get("amount") is None:
            listed_price = 0 if isinstance(thing, str) else thing.price
            data["amount"] = listed_price * data.get("quantity", 1)
        return data

    def _thing(self, tapped: str, name: str) -> Thing | None:
        """What was tapped, or else the weapon or armour that was named, or else just the name."""
        if tapped:
            return self.listed.get(tapped)
        by_name = {thing.name.casefold(): thing for thing in self.listed.values()}
        return by_name.get(name.casefold(), name)


class SplitForm(CampaignForm):
    amount = MoneyField(label="Amount", widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}))
    who = PickMany(label="Between")
    from_party = forms.BooleanField(label="Take it from the party's purse", required=False)

    def limit(self) -> None:
        self.offer("who", Character.objects.open_to(self.viewer).party())


class AmountForm(CampaignForm):
    amount = MoneyField()
