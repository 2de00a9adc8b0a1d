"""Making a bout, betting on it and deciding it."""

from django import forms

from campaigns.web.fields import CampaignForm, Name, Number, PickMany, Pressed
from characters.forms.belongings import AmountForm
from characters.forms.pickers import newest_first, shortlist
from characters.models import Character
from combat.forms.attacks import AttackForm
from combat.forms.fights import SideField
from combat.models import Bout


class CardForm(CampaignForm):
    kind = forms.ChoiceField(label="What", choices=Bout.Kind.choices, widget=forms.RadioSelect)
    size = Number(1, 6, label="Fighters in each corner", required=False, help_text="Any you don't pick are generated.")
    wagered = Number(1, 9, label="Injuries wagered", required=False, help_text="In an armed bout.")
    venue = Name(label="Where", required=False)
    first = PickMany(label="First corner", required=False)
    second = PickMany(label="Second corner", required=False)
    prepare = forms.BooleanField(
        label="Prepare in secret",
        required=False,
        help_text="Players learn of it when you open the bets. A bout with a hidden NPC always starts so.",
    )

    def limit(self) -> None:
        people = Character.objects.open_to(self.viewer).active()
        for corner in ("first", "second"):
            self.offer(corner, newest_first(shortlist(self, corner, people, living_only=True)))


class BetForm(AmountForm):
    side = SideField(error_messages={"required": "Tap the side to bet on."})


class RunForm(AttackForm):
    all = Pressed()


class WinnerForm(CampaignForm):
    winner = SideField("Nobody")
