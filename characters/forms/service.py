"""Taking NPCs into service, and making up a squad of them."""

from typing import Any, Self

from django import forms
from django.http import HttpRequest

from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, Name, Number, Pick, PickMany, RankField, asked
from characters.actions.npcs import MOST_AT_ONCE
from characters.actions.recruiting import Recruits
from characters.forms.npcs import KitForm
from characters.forms.pickers import shortlist
from characters.models import Character, CreatureKind
from characters.queries.service import Hiring, hiring_of
from characters.queries.squads import LONGEST_NAME
from rulebook.ladder import SECOND

HIRELING = "hireling"
FOLLOWER = "follower"
USUAL_COUNT = 4


def terms_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label="Serving as",
        help_text="Followers draw no wage, and are less steady.",
        widget=forms.RadioSelect,
        choices=[(HIRELING, "Hirelings"), (FOLLOWER, "Followers")],
        error_messages={"required": "Pick hirelings or followers."},
    )


def offer_employers(form: CampaignForm) -> None:
    """Anyone who serves nobody."""
    candidates = Character.objects.open_to(form.viewer).active().filter(service=None).select_related("service")
    form.offer("employer", shortlist(form, "employer", candidates, living_only=True))


class ServiceForm(CampaignForm):
    who = PickMany(label="Who")
    employer = Pick(label="Employer", none="Pick one", required=True)
    terms = terms_field()

    def limit(self) -> None:
        npcs = Character.objects.open_to(self.viewer).active().filter(is_npc=True)
        self.offer("who", shortlist(self, "who", npcs, living_only=True))
        offer_employers(self)

    def hiring(self) -> Hiring:
        data = self.cleaned_data
        return hiring_of(self.viewer, data["who"], data["employer"], as_followers=data["terms"] == FOLLOWER)


class RecruitsForm(KitForm):
    name = Name(label="Each is called", required=False, help_text="Like Pirate. Players see it.")
    count = Number(1, MOST_AT_ONCE, label="How many")
    kind = Pick(label="They are", none="People")
    rank = RankField(label="Fighting rank")
    employer = Pick(label="Employer", none="Nobody")
    terms = terms_field()
    squad_name = Name(LONGEST_NAME, label="Name of the squad", required=False)

    def limit(self) -> None:
        super().limit()
        self.offer("kind", CreatureKind.objects.filter(campaign=self.viewer.campaign))
        offer_employers(self)

    @classmethod
    def asked_for(cls, viewer: Viewer, request: HttpRequest) -> Self:
        """For a panel that previews itself, with the name that the squad would have."""
        form = cls(viewer, asked(request, **cls(viewer).usual_values()), query=request.GET)
        form.errors.clear()  # What is not filled in yet is no mistake.
        form.fields["squad_name"].widget.attrs["placeholder"] = form.recruits().usual_squad_name(viewer)
        return form

    def usual_values(self) -> dict[str, Any]:
        rank = self.viewer.house.ladder[SECOND].label
        return {"count": USUAL_COUNT, "rank": rank, "terms": HIRELING, "weapon": self.initial.get("weapon", "")}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("name") == "" and not data.get("kind"):
            self.add_error("name", "Name them, such as Pirate, or pick a kind of creature.")
        return data

    def recruits(self) -> Recruits:
        """As far as the form is filled in. Have it validated first."""
        data = self.cleaned_data
        return Recruits(
            name=data.get("name", ""),
            count=data.get("count", 1),
            rank=data.get("rank", self.viewer.house.ladder[SECOND]),
            kind=data.get("kind"),
            weapon=data.get("weapon"),
            armour=data.get("armour"),
            employer=data.get("employer"),
            as_followers=data.get("terms") == FOLLOWER,
            squad_name=data.get("squad_name", ""),
        )
