"""Who is looking, and at which campaign."""

from dataclasses import dataclass
from functools import cache, cached_property

from django.urls import reverse

from campaigns.models import Campaign, Member
from rulebook import money
from rulebook.calendar import Date
from rulebook.house import House

PLACE = "987654321"


@dataclass
class Viewer:
    """`member` decides what may be seen. While a GM views the site as a player, it is that player."""

    campaign: Campaign
    member: Member
    watching_gm: Member | None = None

    @property
    def is_gm(self) -> bool:
        return self.member.is_gm

    @property
    def read_only(self) -> bool:
        return self.watching_gm is not None

    @property
    def draft_seat(self) -> str:
        """The seat under which the browser keeps drafts. The TV and "View as" are nobody's, and leave drafts alone."""
        return "" if self.read_only or self.member.is_screen else self.member.mark

    @property
    def is_new_to_link(self) -> bool:
        """A player whose link has not yet been counted as opened."""
        return not (self.member.joined or self.is_gm or self.member.is_screen or self.read_only)

    @cached_property
    def house(self) -> House:
        return self.campaign.rules.house

    @property
    def today(self) -> int:
        return self.campaign.calendar.today

    def date(self, day: int | None = None) -> Date:
        return self.campaign.calendar.date(self.today if day is None else day)

    def coins(self, bronze: int) -> str:
        return money.show(bronze, self.house)

    def url(self, name: str, *args: object) -> str:
        """A page of this campaign, as this viewer sees it. Arguments that are None are left out."""
        table = f"{self.campaign.pk}/as/{self.member.pk}" if self.read_only else str(self.campaign.pk)
        given = [one for one in args if one is not None]
        if all(type(one) is int and one >= 0 for one in given):
            return _pattern(name, len(given)).format(table, *given)
        return reverse(name, args=[table, *given])


@cache
def _pattern(name: str, numbers: int) -> str:
    """A page has about a hundred links, and `reverse` is slow."""
    return reverse(name, args=[PLACE] * (numbers + 1)).replace(PLACE, "{}")
