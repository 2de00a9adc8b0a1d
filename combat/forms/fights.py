"""Setting up a fight, and each step in it."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, Name, Number, Pick, PickMany, RankField, RealDice
from campaigns.web.posting import valid
from characters.actions.npcs import MOST_AT_ONCE
from characters.forms.npcs import KitForm
from characters.forms.rolls import CircumstancesForm
from characters.models import Character, CreatureKind
from combat.actions.resolving import Figures
from combat.models import SIDES, Fight
from combat.queries.attacks import NO_RULINGS, Rulings
from rulebook.clash import Side
from rulebook.hexes import RADIUS, Flank, Hex
from rulebook.melee import Leaving

FIGURE_ON_A_CARD = re.compile(r"((?:clash|hit|morale|shot)-[0-9]{1,15})-(?:real_dice|rival_dice|set_damage)")


class SideField(forms.TypedChoiceField):
    def __init__(self, none: str = "", **kwargs: Any) -> None:
        choices = [("", none)] * bool(none) + SIDES
        super().__init__(choices=choices, coerce=Side, empty_value=None, required=not none, **kwargs)


class StartForm(CampaignForm):
    first = SideField("Roll 1d6 each", label="Who goes first")
    party_die = Number(1, 6, label="The party's real d6", required=False)
    foes_die = Number(1, 6, label="The foes' real d6", required=False)

    def dice(self) -> tuple[int | None, int | None]:
        return self.cleaned_data["party_die"], self.cleaned_data["foes_die"]

    @classmethod
    def of(cls, viewer: Viewer, fight: Fight) -> "StartForm":
        """With what the GM chose in preparing it."""
        form = cls(viewer)
        if fight.first_is_picked:
            form.initial["first"] = fight.first
        if fight.starts_engaged:
            form.fields["first"] = SideField("The party, or as real dice say", label="Who engaged first")
        return form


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
        self.offer(
            "party", people.filter(Q(is_npc=False) | Q(service__isnull=False)).order_by("is_npc", NameOrder("name"))
        )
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
    first = SideField(
        "Roll 1d6 each", label="Who goes first", help_text="In one clash the party does, unless you pick or type dice."
    )
    prepare = forms.BooleanField(required=False)


class ReinforceForm(FightersForm):
    side = SideField(label="Side", initial=Side.FOES.value, help_text="The party always joins its own.")
    arrives = Number(1, 999, label="Arriving in round", initial=1)
    hidden = forms.BooleanField(label="Out of the players' sight", required=False)


class FighterForm(CampaignForm):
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


class HexForm(CampaignForm):
    q = Number(-RADIUS * 3, RADIUS * 3)
    r = Number(-RADIUS * 3, RADIUS * 3)

    def hex(self) -> Hex:
        return Hex(**self.cleaned_data)


class FoeForm(CampaignForm):
    foe = Number(1, 10**15)


class LeaveForm(CampaignForm):
    how = forms.TypedChoiceField(
        choices=[(one.value, one.value) for one in Leaving], coerce=Leaving, empty_value=None, required=False
    )


class RemoveSideForm(CampaignForm):
    side = SideField()


class AttackForm(CircumstancesForm):
    aim = Name(required=False)
    real_dice = RealDice()
    rival_dice = RealDice("The rival's real dice")
    set_damage = Number(0, 999, label="Your own damage", required=False)
    past_range = forms.BooleanField(label="From past the weapon's range", required=False)

    def say_whose_dice(self, shooter: str, defending: list[bool]) -> None:
        """For a shot. `defending` says of each target whether it rolls in place of the shooter, as a player's does."""
        box = self["real_dice"]
        if not any(defending):
            box.label = f"{shooter}'s real dice"
        elif all(defending):
            box.label = "The defender's real dice"
            box.help_text = f"Whoever is shot at rolls, and {shooter} does not. Empty leaves the roll to their player."
        else:
            box.label = "Real dice of whoever rolls"
            box.help_text = f"A target that defends rolls its own dice. Against the others, {shooter} rolls."

    def name_rollers(self, roller: str, rival: str) -> None:
        """For a clash."""
        self["real_dice"].label = f"{roller}'s real dice"
        self["rival_dice"].label = f"{rival}'s real dice"

    def rulings(self, standing: Rulings = NO_RULINGS) -> Rulings:
        """Those that stand, and over them what was sent. Whatever a player sends, the rulings are the GM's alone."""
        sent = {name: value for name, value in self.so_far().items() if name in self.data and self.viewer.is_gm}
        return replace(standing, **{name: sent[name] for name in vars(standing) if name in sent})


class CardForm(CampaignForm):
    real_dice = RealDice()
    rival_dice = RealDice()
    set_damage = Number(0, 999, required=False)


def typed_on_cards(viewer: Viewer, data: QueryDict) -> dict[str, Figures]:
    """What "Resolve all" brings from the round's cards. Each card's fields have its name as their prefix."""
    cards = {match[1] for name in data if data[name] and (match := FIGURE_ON_A_CARD.fullmatch(name))}
    return {card: Figures(**valid(CardForm(viewer, data, prefix=card)).cleaned_data) for card in sorted(cards)}
