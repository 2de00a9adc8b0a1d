"""Selling, asking to buy and buying back."""

from decimal import Decimal
from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, MoneyField, Number, Pick
from characters.actions.gear import MOST_OF_A_THING
from characters.forms.belongings import Holder
from herblore.models import Part
from rulebook.money import MOST_BRONZE
from wares.models import Article
from wares.queries import prices
from wares.queries.customers import customers
from wares.queries.prices import HAGGLES, Bargain

MOST_AT_ONCE = 1000
LEAST_OUNCES = Decimal("0.01")


class Amount(forms.DecimalField):
    """So many things or ounces."""

    def __init__(self, most: int, **kwargs: Any) -> None:
        message = f"Type a number from {LEAST_OUNCES} to {most}, with at most two decimals."
        codes = ("required", "invalid", "min_value", "max_value", "max_decimal_places")
        errors = dict.fromkeys(codes, message)
        super().__init__(min_value=LEAST_OUNCES, max_value=most, decimal_places=2, error_messages=errors, **kwargs)
        self.widget.attrs |= {"inputmode": "decimal", "step": "any", "min": 0}


class AtShownPrice(CampaignForm):
    """It sends the price of one that its page showed, so that nobody agrees to a price that they have not seen."""

    shown = Number(0, MOST_BRONZE, required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, price: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.price = price

    def clean_shown(self) -> None:
        if self.cleaned_data["shown"] not in (None, self.price):
            raise forms.ValidationError(f"The price has just changed to {self.viewer.coins(self.price)}. Tap again.")


class ForAQuantity(AtShownPrice):
    def __init__(self, *args: Any, article: Article, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(article, Part):
            self.fields["quantity"] = Amount(MOST_AT_ONCE, label="Ounces")
        else:
            self.fields["quantity"] = Number(1, MOST_AT_ONCE, label="How many")

    @property
    def wanted(self) -> Decimal:
        """One, while what is typed is no quantity."""
        return Decimal(self.so_far().get("quantity", 1))


class Haggling(AtShownPrice):
    haggle = forms.ChoiceField(choices=[(key, haggle.label) for key, haggle in HAGGLES.items()], required=False)
    amount = MoneyField(label="Or another price, for all", required=False, help_text="")
    party_pays = forms.BooleanField(label="From the party's purse", required=False)

    def bargain(self, quantity: Decimal) -> Bargain:
        """A price that is typed comes before one that is tapped."""
        data = self.so_far()
        listed = prices.cost(self.price, quantity)
        if data.get("amount") is not None:
            return Bargain(listed, agreed=data["amount"])
        return Bargain(listed, agreed=HAGGLES[data.get("haggle") or "listed"].of(listed))


class SellForm(ForAQuantity, Haggling):
    buyer = Holder(error_messages={"required": "Tap who buys it."})

    def limit(self) -> None:
        self.customers = customers(self.viewer)
        buyer = self.fields["buyer"]
        assert isinstance(buyer, Holder)
        buyer.offer_party_and(self, self.customers)


class AskForm(ForAQuantity):
    buyer = Pick(error_messages={"required": "Tap who buys it."})

    def limit(self) -> None:
        self.offer("buyer", customers(self.viewer))


class BuyBackForm(CampaignForm):
    seller = Holder(widget=forms.HiddenInput)
    quantity = Amount(MOST_OF_A_THING, label="How many, or ounces")
    amount = MoneyField(label="Price for all", required=False, help_text="Empty is half of what it costs here.")
    holding = forms.CharField(error_messages={"required": "Tap what is sold."})

    def limit(self) -> None:
        self.customers = customers(self.viewer)
        seller = self.fields["seller"]
        assert isinstance(seller, Holder)
        seller.offer_party_and(self, self.customers)
