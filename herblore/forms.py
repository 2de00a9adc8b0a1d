from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest

from campaigns.text.alphabet import NameOrder
from campaigns.web.fields import CampaignForm, MoneyField, Name, Number, Pick, PickMany, RealDice
from characters.models import Character
from cities.models import Block
from cities.queries import whereabouts
from herblore.actions.stores import MOST_OUNCES
from herblore.models import Part, Preparation
from herblore.queries import herbal
from herblore.queries.herbal import Bench


def neighbours(form: CampaignForm) -> Any:
    """Whom a viewer can hand things to or tend: for a player, the party and their own retainers."""
    viewer = form.viewer
    rows = Character.objects.filter(campaign=viewer.campaign).active().order_by("is_npc", NameOrder("name"), "pk")
    return rows if viewer.is_gm else rows.filter(Q(is_npc=False) | Q(player=viewer.member)).defer("gm_notes", "notes")


class StockForm(CampaignForm):
    part = Pick(label="Herb")
    ounces = forms.DecimalField(
        label="Ounces",
        decimal_places=2,
        min_value=-MOST_OUNCES,
        max_value=MOST_OUNCES,
        help_text="A minus takes some away.",
    )
    amount = MoneyField(label="Price", required=False, help_text="Paid by the character or, with a minus, to them.")

    def limit(self) -> None:
        self.offer("part", Part.objects.filter(campaign=self.viewer.campaign).select_related("herb"))

    def clean_ounces(self) -> Decimal:
        if not self.cleaned_data["ounces"]:
            raise forms.ValidationError("Type some ounces, like 2.5.")
        return Decimal(self.cleaned_data["ounces"]).quantize(Decimal("0.01"))


class SuggestingForm(CampaignForm):
    def suggest(self, request: HttpRequest, name: str, values: Sequence[object]) -> None:
        """Fill in a field when the form first opens, unless the link did."""
        if name not in request.GET and "previewing" not in request.GET:
            self.data.setlist(name, [str(value) for value in values])  # type: ignore[attr-defined]


class ChemistForm(SuggestingForm):
    """Work that needs a fit place: a block, or somewhere that the GM allows."""

    block = Pick(label="Where", none="Somewhere else that the GM allows")
    needs = ""

    def __init__(self, *args: Any, chemist: Character, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.chemist = chemist
        self.blocks = list(Block.objects.seen_by(self.viewer).filter(**{self.needs: True}))
        self.offer("block", self.blocks)
        field: Any = self.fields["block"]
        field.choices = [
            field.choices[0],
            *(
                (one.pk, f"{one}, {one.neighborhood.city}{'' if one.is_known else ' (this reveals it)'}")
                for one in self.blocks
            ),
        ]

    def suggest_block(self, request: HttpRequest) -> None:
        """When the form first opens: a block that the party knows, in the city where the chemist is."""
        where = whereabouts.of(self.chemist)
        near = [one for one in self.blocks if where and where.is_in_city_of(one)]
        self.suggest(request, "block", [one.pk for one in near if one.is_known][:1])


class BrewForm(ChemistForm):
    parts = PickMany(label="Herbs", error_messages={"required": "Pick at least one herb."})
    effect = Name(required=False)
    doses = Number(1, 999, label="Doses")
    needs = "stillroom"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.bench = Bench(self.chemist)
        self.offer("parts", self.bench.parts)


class CareForm(ChemistForm):
    patients = PickMany(label="Patients", error_messages={"required": "Pick at least one patient."})
    needs = "care"

    def limit(self) -> None:
        self.offer("patients", neighbours(self).filter(injuries__isnull=False).distinct().living())


class ShelfForm(SuggestingForm):
    """About some doses of one recipe. Any of its batches names it."""

    preparation = Pick(
        label="Preparation", widget=forms.RadioSelect, error_messages={"required": "Pick a preparation."}
    )
    doses = Number(1, 9999, label="Doses")

    def limit(self) -> None:
        rows = Preparation.objects.filter(owner__in=Character.objects.open_to(self.viewer)).select_related("owner")
        field: Any = self.fields["preparation"]
        field.rows = {str(kind.first.pk): kind for kind in herbal.shelf(rows)}
        field.choices = [
            (pk, f"{kind.first.owner}'s {kind.first.label(self.viewer.is_gm)} × {kind.doses}")
            for pk, kind in field.rows.items()
        ]

    def suggest_preparation(self, request: HttpRequest) -> None:
        field: Any = self.fields["preparation"]
        self.suggest(request, "preparation", list(field.rows) if len(field.rows) == 1 else [])


class HandOverForm(ShelfForm):
    to = Pick(label="To")

    def limit(self) -> None:
        super().limit()
        self.offer("to", neighbours(self))


class DoseForm(ShelfForm):
    drinker = Pick(label="Who swallows it", none="Pick someone", required=True)
    doses = Number(1, 9999, label="Doses", required=False, help_text="Empty is the right dose.")
    overdose = forms.ChoiceField(
        label="That is too much. What happens?",
        required=False,
        widget=forms.RadioSelect,
        choices=[("works", "It works as the right dose would"), ("fails", "It does not work")],
    )
    rebound = Name(200, label="How it rebounds, if it does", required=False)
    real_dice = RealDice()
    onset = Number(1, 3, label="Real 1d3 for the days", required=False)
    set_dv = Number(0, 99, label="Your own DV", required=False)

    def limit(self) -> None:
        super().limit()
        self.offer("drinker", neighbours(self))
