"""Forms for rolling on a list or table."""

from campaigns.web.fields import CampaignForm, Pressed, RealDice


class RollForm(CampaignForm):
    real_dice = RealDice()
    open_page = Pressed()
    """For a roll from the search box, where the result cannot be shown."""


class TellForm(CampaignForm):
    whole = Pressed()
