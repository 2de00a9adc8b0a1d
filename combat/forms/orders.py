"""What is sent with an order to a squad."""

from django.http import QueryDict

from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, Name, RealDice
from campaigns.web.posting import valid
from combat.queries.squads import FightingSquad


class WeaponNameForm(CampaignForm):
    weapon = Name(max_length=200)


class MemberDiceForm(CampaignForm):
    real_dice = RealDice()


def dice_of_members(viewer: Viewer, data: QueryDict, squad: FightingSquad) -> dict[int, int | None]:
    """Each member's box has their fighter's id as its prefix."""
    return {
        member.pk: valid(MemberDiceForm(viewer, data, prefix=str(member.pk))).cleaned_data["real_dice"]
        for member in squad.members
    }
