"""Forms for rolling on a list or table."""

from campaigns.web.fields import CampaignForm, Pressed, RealDice


class RollForm(CampaignForm):
    real_dice = RealDice()


class TellForm(CampaignForm):
    whole = Pressed()
