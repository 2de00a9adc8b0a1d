"""Opening an evening."""

from campaigns.log.action import Action
from journal.models import Evening
from journal.text.plans import Plan


def tonight(action: Action) -> Evening:
    return Evening.objects.tonight(action.campaign) or Evening.objects.create(campaign=action.campaign)


def carry_over(action: Action, ended: Evening) -> Evening:
    """Opens the next evening, with what was left unticked. `ended` is saved as ended, and keeps its whole plan."""
    return Evening.objects.create(campaign=action.campaign, plan=Plan(ended.plan).unticked())
