"""Setting up a fight, reinforcing it and clearing it away."""

from typing import Any

from django import forms

from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, Name, Number, Pick, PickMany, Pressed, RankField
from characters.actions.npcs import MOST_AT_ONCE
from characters.forms.npcs import KitForm
from characters.forms.pickers import newest_first, shortlist
from characters.models import Character, CreatureKind
from combat.actions.setting_up import LONGEST_NAME, Lineup, Opening
from combat.forms.maps import offer_saved_maps
from combat.models import SIDES, Fight
from combat.queries import lookups
from combat.queries.squad_choices import squad_choices
from rulebook.clash import Side
from rulebook.ladder import SECOND


class SideField(forms.TypedChoiceField):
    def __init__(self, none: str = "", **kwargs: Any) -> None:
        """With `none`, the label of an empty choice, the field is optional."""
        choices = list(SIDES)
        if none:
            choices.insert(0, ("", none))
        super().__init__(choices=choices, coerce=Side, empty_value=None, required=not none, **kwargs)


class RenameForm(CampaignForm):
    name = Name(max_length=LONGEST_NAME)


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
    squads = PickMany(label="Whole squads", required=False)
    npcs = PickMany(label="NPCs", required=False)
    goon = Name(label="New foes' name", required=False, help_text="Players see it. Like Pirate.")
    count = Number(1, MOST_AT_ONCE, label="How many", initial=1)
    rank = RankField(label="Rank", usual=SECOND)
    kind = Pick(label="Creatures", none="None")
    kind_count = Number(1, MOST_AT_ONCE, label="How many", initial=1)

    def limit(self) -> None:
        super().limit()
        people = Character.objects.open_to(self.viewer).active()
        self.offer("party", [*people.party(), *lookups.retainers(self.viewer).filter(is_npc=True)])
        self.offer(
            "npcs",
            newest_first(shortlist(self, "npcs", people.filter(is_npc=True).exclude(service__with_the_party=True))),
        )
        self._offer_squads()
        self.offer("kind", CreatureKind.objects.filter(campaign=self.viewer.campaign))

    def _offer_squads(self) -> None:
        """Each is labelled with how many it brings."""
        self.squad_choices = squad_choices(self.viewer)
        field = self.fields["squads"]
        assert isinstance(field, PickMany)
        field.offer(choice.squad for choice in self.squad_choices)
        field.choices = [(choice.squad.pk, str(choice)) for choice in self.squad_choices]

    def _with_squads(self, picked: list[Character], serving_the_party: bool) -> list[Character]:
        """Those who are ticked by name, and then the members of such squads as are ticked."""
        member_ids = []
        for choice in self.squad_choices:
            if choice.squad in self.cleaned_data["squads"] and choice.serves_the_party == serving_the_party:
                member_ids += choice.member_ids
        members = Character.objects.filter(pk__in=member_ids).order_by("squad", "pk")
        return [*(character for character in picked if character.pk not in member_ids), *members]

    def lineup(self) -> Lineup:
        data = self.cleaned_data
        return Lineup(
            party=self._with_squads(data["party"], serving_the_party=True),
            npcs=self._with_squads(data["npcs"], serving_the_party=False),
            goon_name=data["goon"],
            goon_count=data["count"],
            goon_rank=data["rank"],
            goon_weapon=data["weapon"],
            goon_armour=data["armour"],
            creature=data["kind"],
            creature_count=data["kind_count"],
        )


class NewFightForm(FightersForm, StartForm):
    name = Name(label="Name of the fight", required=False, help_text="Players see it once it starts.")
    style = forms.ChoiceField(
        label="Kind of fight",
        initial="map",
        widget=forms.RadioSelect,
        choices=[("map", "On the hex map"), ("mind", "Without a map"), ("clash", "One clash, already engaged")],
    )
    first = SideField(
        "Roll 1d6 each", label="Who goes first", help_text="In one clash the party does, unless you pick or type dice."
    )
    saved_map = Pick(label="Map", none="Open ground")
    prepare = forms.BooleanField(required=False)

    def limit(self) -> None:
        super().limit()
        offer_saved_maps(self)

    def opening(self) -> Opening:
        data = self.cleaned_data
        return Opening(
            name=data["name"],
            has_map=data["style"] == "map",
            starts_engaged=data["style"] == "clash",
            in_secret=data["prepare"],
            first=data["first"],
            initiative_dice=self.dice(),
            saved_map=data["saved_map"],
        )


class ReinforceForm(FightersForm):
    side = SideField(label="Side", initial=Side.FOES.value, help_text="The party always joins its own.")
    arrives = Number(1, 999, label="Arriving in round", initial=1)
    hidden = forms.BooleanField(label="Out of the players' sight", required=False)
    keeps_alias = forms.BooleanField(
        label="Keep their aliases",
        required=False,
        help_text="Otherwise players learn the names of those on their side.",
    )


class SideForm(CampaignForm):
    side = SideField()


class DiscardForm(CampaignForm):
    with_foes = Pressed()
