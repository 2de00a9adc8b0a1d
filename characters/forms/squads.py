"""Forming a squad, renaming it and arming it."""

from typing import Any

from django import forms
from django.db.models import Q

from campaigns.web.fields import CampaignForm, Name, Pick, PickMany
from characters.actions.arming import Source
from characters.forms.pickers import shortlist
from characters.models import Armour, Character, Item, Squad, Weapon
from characters.queries.squads import LONGEST_NAME, Muster, could_join


class MembersForm(CampaignForm):
    """For a `squad` that exists, or for a new one."""

    members = PickMany(label="Who")

    def __init__(self, *args: Any, employer: Character | None, squad: Squad | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        candidates = could_join(self.viewer, employer)
        if squad:
            candidates = candidates.exclude(squad=squad)
        self.offer("members", shortlist(self, "members", candidates, living_only=True))


class NewSquadForm(MembersForm):
    name = Name(LONGEST_NAME, label="Name of the squad", required=False)


class RenameForm(CampaignForm):
    name = Name(LONGEST_NAME, label="Name", error_messages={"required": "Give the squad a name."})


class ArmForm(CampaignForm):
    """A player is offered only what the employer or a member owns."""

    weapon = Pick(label="Weapon", none="As they are")
    armour = Pick(label="Armour", none="As they are")
    source = forms.TypedChoiceField(
        label="Where it comes from", coerce=Source, widget=forms.RadioSelect, required=False, empty_value=Source.SPARES
    )

    def __init__(self, *args: Any, muster: Muster, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        weapons = Weapon.objects.filter(campaign=self.viewer.campaign).only("name", "range", "ammunition", "price")
        armour = Armour.objects.filter(campaign=self.viewer.campaign).only("name", "price")
        sources = [(Source.SPARES.value, "Their spares")]
        if self.viewer.is_gm:
            sources.insert(0, (Source.GIVEN.value, "Given"))
            if muster.employer:
                sources.append((Source.BOUGHT.value, f"Bought by {muster.employer}"))
        else:
            owned = Item.objects.filter(Q(owner__in=muster.members) | Q(owner__retainers__character__in=muster.members))
            weapons = weapons.filter(pk__in=owned.values("weapon"))
            armour = armour.filter(pk__in=owned.values("armour"))
        self.offer("weapon", weapons)
        self.offer("armour", armour)
        field = self.fields["source"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = sources
        self.initial["source"] = sources[0][0]

    def clean(self) -> dict[str, Any]:
        if not self.errors and not self.things():
            self.add_error("weapon", "Pick a weapon or armour.")
        return self.cleaned_data

    def things(self) -> list[Weapon | Armour]:
        return [self.cleaned_data[name] for name in ("weapon", "armour") if self.cleaned_data[name]]
