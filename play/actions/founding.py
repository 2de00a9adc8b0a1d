"""Starting a campaign."""

from django.db import transaction

from campaigns.action import EVERYONE, acting
from campaigns.models import Calendar, Campaign, HouseRules, Member, User
from campaigns.triggers import recording
from characters.models import Party
from play import starter


@transaction.atomic
def found(user: User, name: str, key: str = "", is_demo: bool = False) -> Member:
    """Make a campaign with its own copy of the starter world, and return the GM's seat. A key acts once."""
    User.objects.select_for_update().get(pk=user.pk)  # Two sends of one key take turns here.
    if key and (seat := Member.objects.filter(user=user, campaign__events__key=key).first()):
        return seat
    campaign = Campaign.objects.create(name=name, is_demo=is_demo)
    seat = campaign.members.create(user=user, name="GM")
    with recording(campaign.pk, None):
        for model in (HouseRules, Calendar, Party):
            model.objects.create(campaign=campaign)
        starter.copy_into(campaign)
    with acting(seat, key) as action:
        action.for_good()
        action.tell("table", f"{name} begins.", EVERYONE)
    return seat
