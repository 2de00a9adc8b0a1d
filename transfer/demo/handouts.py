"""The demo's handout, which was shown earlier and which nobody has read."""

from campaigns.log.action import acting
from campaigns.models import Member, Picture
from screens.actions import showing
from screens.queries.on_show import Screens


def add_handout(gm: Member) -> None:
    gannet = Picture.objects.get(campaign=gm.campaign, name="gannet.webp")
    everyone = Screens(tuple(gm.campaign.members.players()), has_tv=True)
    with acting(gm) as action:
        shown = showing.show(action, gannet, everyone, caption="The Gannet, aground")
    with acting(gm) as action:
        showing.take_down(action, shown.pk)
