"""Who is looking, and at which campaign."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from django.urls import reverse

from campaigns.models import Campaign, Member
from rulebook import money
from rulebook.calendar import Date
from rulebook.house import House


@dataclass
class Viewer:
    """`member` decides what may be seen. While a GM views the site as a player, it is that player."""

    campaign: Campaign
    member: Member
    watching_gm: Member | None = None
    loaded: dict[str, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """What `campaigns.live.caching` has given this viewer, which lasts for one request."""

    may_cache: ClassVar[bool] = True

    @property
    def is_gm(self) -> bool:
        return self.member.is_gm

    @property
    def role(self) -> str:
        return "gm" if self.is_gm else "player"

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

    def watching(self, player: Member) -> "Viewer":
        """This GM, viewing the site as a player."""
        return Viewer(self.campaign, player, watching_gm=self.member)

    def in_the_seat_of(self, member: Member) -> "Viewer":
        """To work out what someone else may see. Inside an action, that one must not use the cache either."""
        if self.may_cache:
            return Viewer(self.campaign, member)
        return _ViewerInAnAction(self.campaign, member)

    def date(self, day: int | None = None) -> Date:
        return self.campaign.calendar.date(self.today if day is None else day)

    def coins(self, bronze: int) -> str:
        return money.show(bronze, self.house)

    def url(self, name: str, *args: object) -> str:
        """A page of this campaign, as this viewer sees it. Arguments that are None are left out."""
        campaign = str(self.campaign.pk)
        if self.read_only:
            campaign += f"/as/{self.member.pk}"
        return _reverse(name, campaign, args)


class _ViewerInAnAction(Viewer):
    may_cache = False


@lru_cache(maxsize=20_000)
def _reverse(name: str, campaign: str, args: tuple[object, ...]) -> str:
    """A page has about a hundred links, and `reverse` is slow."""
    return reverse(name, args=[campaign, *(argument for argument in args if argument is not None)])
