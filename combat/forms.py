from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.fields import Name, Number, Pick, PickMany, RankField, RealDice, TableForm
from characters.actions.npcs import MOST_AT_ONCE
from characters.forms.belongings import AmountForm
from characters.forms.npcs import KitForm
from characters.forms.rolls import CircumstancesForm
from characters.models import Character, CreatureKind
from combat.attacks import NO_RULINGS, Rulings
from combat.models import SIDES, Bout
from rulebook.clash import Side
from rulebook.hexes import RADIUS, Flank, Hex
from rulebook.melee import Leaving


class SideField(forms.TypedChoiceField):
    def __init__(self, none: str = "", **kwargs: Any) -> None:
        choices = [("", none)] * bool(none) + SIDES
        super().__init__(choices=choices, coerce=Side, empty_value=None, required=not none, **kwargs)


class StartForm(TableForm):
    first = SideField("Roll 1d6 each", label="Who goes first")


class FightersForm(KitForm):
    """Characters, NPCs, new goons and new creatures."""

    party = PickMany(label="From the party", required=False)
    npcs = PickMany(label="NPCs", required=False)
    goon = Name(label="New foes' name", required=False, help_text="Players see it. Like Pirate.")
    count = Number(1, MOST_AT_ONCE, label="How many", initial=1)
    rank = RankField(label="Rank", initial="Apprentice")
    kind = Pick(label="Creatures", none="None")
    kind_count = Number(1, MOST_AT_ONCE, label="How many", initial=1)

    def limit(self) -> None:
        super().limit()
        people = Character.objects.open_to(self.viewer).active()
        npcs = people.filter(is_npc=True, service=None).order_by("-pk")
        self.offer("party", people.filter(Q(is_npc=False) | Q(service__isnull=False)).order_by("is_npc", "name"))
        self.offer("npcs", npcs)
        self.offer("kind", CreatureKind.objects.filter(campaign=self.viewer.campaign))

    def npc_chips(self) -> tuple[list[Any], list[Any]]:
        """The newest, and the rest, which are folded away."""
        chips = list(self["npcs"])
        return chips[:12], chips[12:]


class NewFightForm(FightersForm, StartForm):
    name = Name(label="Name of the fight", required=False, help_text="Players see it once it starts.")
    style = forms.ChoiceField(
        label="How",
        initial="map",
        widget=forms.RadioSelect,
        choices=[("map", "On the hex map"), ("mind", "Without a map"), ("clash", "One clash, already engaged")],
    )
    prepare = forms.BooleanField(required=False)


class ReinforceForm(FightersForm):
    side = SideField(label="Side", initial=Side.FOES.value, help_text="The party always joins its own.")
    arrives = Number(1, 999, label="Arriving in round", initial=1)
    hidden = forms.BooleanField(label="Out of the players' sight", required=False)


class FighterForm(TableForm):
    side = SideField(label="Side")
    arrives = Number(1, 999, label="Arrives in round")
    flanked = forms.ChoiceField(label="Flanked", choices=[(one.value, one.title()) for one in Flank])
    maneuver = Number(0, 9, label="Maneuver", help_text="Ranks off their called shots, as for climbing on.")
    exposed = Number(0, 9, label="Exposed", help_text="Ranks off called shots at them, as when tripped.")
    hidden = forms.BooleanField(label="Out of the players' sight", required=False)

    def only_sent(self) -> "FighterForm":
        """A button on the fight's page sends just one of these."""
        self.fields = {name: field for name, field in self.fields.items() if name in self.data}
        return self


class HexForm(TableForm):
    q = Number(-RADIUS * 3, RADIUS * 3)
    r = Number(-RADIUS * 3, RADIUS * 3)

    def hex(self) -> Hex:
        return Hex(**self.cleaned_data)


class FoeForm(TableForm):
    foe = Number(1, 10**15)


class LeaveForm(TableForm):
    how = forms.TypedChoiceField(
        choices=[(one.value, one.value) for one in Leaving], coerce=Leaving, empty_value=None, required=False
    )


class RemoveSideForm(TableForm):
    side = SideField()


class AttackForm(CircumstancesForm):
    aim = Name(required=False)
    real_dice = RealDice()
    rival_dice = RealDice("The rival's real dice")
    set_damage = Number(0, 999, label="Your own damage", required=False)
    past_range = forms.BooleanField(label="From past the weapon's range", required=False)

    def rulings(self, standing: Rulings = NO_RULINGS) -> Rulings:
        """Those that stand, and over them what was sent. Whatever a player sends, the rulings are the GM's alone."""
        sent = {name: value for name, value in self.so_far().items() if name in self.data and self.viewer.is_gm}
        return replace(standing, **{name: sent[name] for name in vars(standing) if name in sent})


class CardForm(TableForm):
    kind = forms.ChoiceField(label="What", choices=Bout.Kind.choices, widget=forms.RadioSelect)
    size = Number(1, 6, label="Fighters in each corner", required=False, help_text="Any you don't pick are generated.")
    wagered = Number(1, 9, label="Injuries wagered", required=False, help_text="In an armed bout.")
    venue = Name(label="Where", required=False)
    first = PickMany(label="First corner", required=False)
    second = PickMany(label="Second corner", required=False)

    def limit(self) -> None:
        people = Character.objects.open_to(self.viewer).active().order_by("is_npc", "-pk").living()
        self.offer("first", people)
        self.offer("second", people)


class BetForm(AmountForm):
    side = SideField(error_messages={"required": "Tap the side to bet on."})


class WinnerForm(TableForm):
    winner = SideField("Nobody")
