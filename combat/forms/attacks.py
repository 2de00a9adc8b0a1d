"""What is sent with a roll, a shot or a hit."""

import re

from django import forms
from django.http import QueryDict

from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, Name, Number, Pressed, RealDice
from campaigns.web.posting import valid
from characters.forms.rolls import CircumstancesForm
from combat.actions.clashes import Answer
from combat.actions.resolving import Figures
from combat.queries.attacks import NO_RULINGS, SentRulings

FIGURE_ON_A_CARD = re.compile(r"((?:clash|hit|morale|shot)-[0-9]{1,15})-(?:real_dice|rival_dice|set_damage)")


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
        self["set_dv"].help_text = "Overrides the rules. Whoever loses ties needs one more."

    def sent_rulings(self) -> SentRulings:
        """Those of the GM's fields that were sent, and are valid. A card's own form has none of them."""
        valid_so_far = self.so_far()
        return {name: valid_so_far[name] for name in vars(NO_RULINGS) if name in self.data and name in valid_so_far}


class ClashForm(AttackForm):
    keep = Pressed()
    """The GM leaves the rulings for someone else to roll with."""

    def answer(self) -> Answer:
        data = self.cleaned_data
        return Answer(data["real_dice"], data["rival_dice"], aim=data["aim"], rulings=self.sent_rulings())


class HitForm(AttackForm):
    blow = forms.CharField(required=False, strip=False)


class AimForm(CampaignForm):
    at = forms.CharField(strip=False)


class FiguresForm(CampaignForm):
    real_dice = RealDice()
    rival_dice = RealDice()
    set_damage = Number(0, 999, required=False)


def typed_on_cards(viewer: Viewer, data: QueryDict) -> dict[str, Figures]:
    """What "Roll all" brings from the round's cards. Each card's fields have its name as their prefix."""
    cards = {match[1] for name in data if data[name] and (match := FIGURE_ON_A_CARD.fullmatch(name))}
    return {card: Figures(**valid(FiguresForm(viewer, data, prefix=card)).cleaned_data) for card in sorted(cards)}
