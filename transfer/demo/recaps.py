"""All that the demo's party has done so far is one evening, which ends with a shared recap."""

from campaigns.log.action import acting
from campaigns.models import Member
from screens.actions.recaps import end_evening


def end_an_evening(gm: Member) -> None:
    with acting(gm) as action:
        end_evening(action, since=0, shares=True, tells_personal=False)
