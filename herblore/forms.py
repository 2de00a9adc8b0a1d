"""Stock, brewing, care, and doses that change hands or are swallowed."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, ClassVar

from django import forms
from django.db.models import Q
from django.http import QueryDict

from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, MoneyField, Name, Number, Pick, PickMany, RealDice
from characters.forms.pickers import shortlist
from characters.models import Character, Condition
from characters.models.querysets import CharacterQuerySet
from cities.models import Block
from cities.queries import whereabouts
from herblore.actions.dosing import Overdose
from herblore.actions.stores import MOST_OUNCES
from herblore.models import Part
from herblore.queries import shelves
from herblore.queries.herbal import Bench


def within_reach(viewer: Viewer) -> CharacterQuerySet:
    """Whom a viewer can hand things to or tend: for a player, the party and their own retainers."""
    rows = Character.objects.filter(campaign=viewer.campaign).active()
    if viewer.is_gm:
        return rows
    return rows.filter(Q(is_npc=False) | Q(player=viewer.member)).defer("gm_notes", "notes")


class StockForm(CampaignForm):
    part = Pick(label="Herb")
    ounces = forms.DecimalField(
        label="Ounces",
        decimal_places=2,
        min_value=-MOST_OUNCES,
        max_value=MOST_OUNCES,
        help_text="To take some away, put a minus in front.",
    )
    amount = MoneyField(
        label="Price",
        required=False,
        help_text="They pay it for what they get, or are paid it for what is taken. Empty is free.",
    )

    def limit(self) -> None:
        self.offer("part", Part.objects.filter(campaign=self.viewer.campaign).select_related("herb"))

    def clean_ounces(self) -> Decimal:
        if not self.cleaned_data["ounces"]:
            raise forms.ValidationError("Type some ounces, like 2.5.")
        return Decimal(self.cleaned_data["ounces"]).quantize(Decimal("0.01"))


class SuggestingForm(CampaignForm):
    """Give it its data from `asked`."""

    def suggest(self, name: str, values: Sequence[object]) -> None:
        """Fill in a field when the form first opens, unless the link did."""
        assert isinstance(self.data, QueryDict)
        if name not in self.data and "previewing" not in self.data:
            self.data.setlist(name, [str(value) for value in values])


class ChemistForm(SuggestingForm):
    """Work that needs a fit place: a block, or somewhere that the GM allows."""

    block = Pick(label="Where", none="Somewhere else that the GM allows")
    fit_blocks: ClassVar[Q]

    def __init__(self, *args: Any, chemist: Character, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.chemist = chemist
        self.blocks = list(Block.objects.seen_by(self.viewer).filter(self.fit_blocks))
        self.offer("block", self.blocks)
        field: Any = self.fields["block"]
        field.choices = [("", field.none), *((block.pk, self._label_of(block)) for block in self.blocks)]

    @staticmethod
    def _label_of(block: Block) -> str:
        label = f"{block}, {block.neighborhood.city}"
        if not block.is_known:
            label += " (this reveals it)"
        return label

    def suggest_block(self) -> None:
        """A block that the party knows, in the city where the chemist is."""
        if where := whereabouts.of(self.chemist):
            near = [block.pk for block in self.blocks if block.is_known and where.is_in_city_of(block)]
            self.suggest("block", near[:1])


class BrewForm(ChemistForm):
    parts = PickMany(label="Herbs", error_messages={"required": "Pick at least one herb."})
    effect = Name(required=False)
    doses = Number(1, 999, label="Doses")
    fit_blocks = Q(stillroom=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.bench = Bench(self.chemist, self.viewer.house.ladder)
        self.offer("parts", self.bench.parts)

    def suggest_parts(self) -> None:
        self.suggest("parts", [part.pk for part in self.bench.obvious()])


class CareForm(ChemistForm):
    patients = PickMany(label="Patients", error_messages={"required": "Pick at least one patient."})
    fit_blocks = Q(care=True)

    def limit(self) -> None:
        injured = within_reach(self.viewer).filter(injuries__isnull=False).distinct()
        self.offer("patients", shortlist(self, "patients", injured, living_only=True))


class ShelfForm(SuggestingForm):
    """About some doses of one recipe. Its oldest batch names it."""

    preparation = Pick(
        label="Preparation", widget=forms.RadioSelect, error_messages={"required": "Pick a preparation."}
    )
    doses = Number(1, 9999, label="Doses")

    def limit(self) -> None:
        self.supplies = {str(supply.oldest.pk): supply for supply in shelves.supplies(self.viewer)}
        field: Any = self.fields["preparation"]
        field.rows = self.supplies
        field.choices = [
            (pk, f"{supply.oldest.owner}'s {supply.oldest.label(self.viewer.is_gm)} × {supply.doses}")
            for pk, supply in self.supplies.items()
        ]

    def suggest_preparation(self) -> None:
        if len(self.supplies) == 1:
            self.suggest("preparation", list(self.supplies))


class HandOverForm(ShelfForm):
    to = Pick(label="To")

    def limit(self) -> None:
        super().limit()
        self.offer("to", shortlist(self, "to", within_reach(self.viewer)))


class DoseForm(ShelfForm):
    drinker = Pick(label="Who swallows it", none="Pick someone", required=True)
    doses = Number(1, 9999, label="Doses", required=False, help_text="Leave it empty for the right dose.")
    overdose = forms.ChoiceField(
        label="That is too much. What happens?",
        required=False,
        widget=forms.RadioSelect,
        choices=[(answer.value, answer.value) for answer in Overdose],
    )
    rebound = Name(200, label="How it rebounds, if it does", required=False)
    real_dice = RealDice()
    onset = Number(1, 3, label="Days until it acts", help_text="A real 1d3. Empty rolls for you.", required=False)
    set_dv = Number(0, 99, label="Number needed", required=False, help_text="Overrides the rules.")

    def limit(self) -> None:
        super().limit()
        self.offer("drinker", shortlist(self, "drinker", within_reach(self.viewer)))

    def word_overdose(self, condition: Condition | None) -> None:
        """For the panel. The answers with a condition are offered only if the herbal names one."""
        answers = [(Overdose.WORKS, "It works as the right dose would"), (Overdose.FAILS, "It does not work")]
        if condition:
            answers = [
                (Overdose.REBOUNDS, f"It only leaves them {condition}"),
                (Overdose.WORKS_AND_REBOUNDS, f"It works, and leaves them {condition}"),
                *answers,
            ]
        field: Any = self.fields["overdose"]
        field.choices = answers
