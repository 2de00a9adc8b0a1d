"""What is on each screen now."""

from dataclasses import dataclass

from campaigns.live.caching import cached
from campaigns.models import Member
from campaigns.viewer import Viewer
from journal.queries import showings
from journal.queries.name_index import NameIndex
from journal.queries.showings import Shown
from screens.queries import handouts


@dataclass(frozen=True)
class Screens:
    phones: tuple[Member, ...] = ()
    has_tv: bool = False

    def __bool__(self) -> bool:
        return self.has_tv or bool(self.phones)

    def __str__(self) -> str:
        """Like "TV and 5 phones"."""
        parts = []
        if self.has_tv:
            parts.append("TV")
        if len(self.phones) == 1:
            parts.append(f"{self.phones[0]}’s phone")
        elif self.phones:
            parts.append(f"{len(self.phones)} phones")
        return " and ".join(parts)


@dataclass(frozen=True)
class OnShow:
    shown: Shown
    screens: Screens


def onlooker(viewer: Viewer, member: Member | None = None) -> Viewer:
    """A player or, by default, the TV."""
    return viewer.in_the_seat_of(member or Member(pk=0, campaign=viewer.campaign, is_screen=True))


def on_own_phone(viewer: Viewer) -> Shown | None:
    """Unless the player has put it away."""
    shown = showings.latest_on_phone(viewer, viewer.member.pk)
    if not shown or shown.number == viewer.member.handout_put_away or shown not in handouts.unread_by(viewer):
        return None
    return shown


def on_tv(viewer: Viewer) -> Shown | None:
    shown = showings.latest_on_tv(viewer)
    if shown and shown.kind and _may_be_on_tv(viewer, shown):
        return shown
    return None


@cached(handouts.READS, shared=True)
def _may_be_on_tv(viewer: Viewer, shown: Shown) -> bool:
    return handouts.may_still_see(NameIndex(onlooker(viewer)), shown)


def put_up(viewer: Viewer) -> list[OnShow]:
    """For the GM: all that is neither taken down nor replaced, latest first, even if it has been hidden since."""
    with_things = [shown for shown in showings.every_showing(viewer) if shown.kind]
    seat_ids = {pk for shown in with_things for pk in shown.phone_ids}
    by_seat = {pk: showings.latest_on_phone(viewer, pk) for pk in seat_ids}
    on_the_tv = showings.latest_on_tv(viewer)
    still_up = [shown for shown in with_things if shown == on_the_tv or shown in by_seat.values()]
    if not still_up:
        return []
    players = list(viewer.campaign.members.players())
    found = []
    for shown in still_up:
        phones = tuple(player for player in players if by_seat.get(player.pk) == shown)
        if screens := Screens(phones, has_tv=shown == on_the_tv):
            found.append(OnShow(shown, screens))
    return found


def gone_dark(viewer: Viewer, up: OnShow) -> Screens:
    """Those of its screens that may no longer show it."""

    def may_see(member: Member | None) -> bool:
        return handouts.may_still_see(NameIndex(onlooker(viewer, member)), up.shown)

    phones = tuple(player for player in up.screens.phones if not may_see(player))
    return Screens(phones, has_tv=up.screens.has_tv and not may_see(None))


def on_show(viewer: Viewer) -> list[OnShow]:
    """For the GM: what the screens do show, latest first."""
    found = []
    for up in put_up(viewer):
        dark = gone_dark(viewer, up)
        phones = tuple(player for player in up.screens.phones if player not in dark.phones)
        if screens := Screens(phones, has_tv=up.screens.has_tv and not dark.has_tv):
            found.append(OnShow(up.shown, screens))
    return found


def title_of(viewer: Viewer, shown: Shown) -> str:
    handout = handouts.handout_of(onlooker(viewer), shown, with_text=False)
    if not handout:
        return ""
    return handout.title


def handed_out(viewer: Viewer) -> list[OnShow]:
    """For the GM: the latest showing of each thing, with every phone that the thing was ever sent to."""
    by_thing: dict[str, list[Shown]] = {}
    for shown in showings.every_showing(viewer):
        if shown.kind:
            by_thing.setdefault(shown.key, []).append(shown)
    players = list(viewer.campaign.members.players())
    found = []
    for times in by_thing.values():
        phones = tuple(player for player in players if any(player.pk in shown.phone_ids for shown in times))
        found.append(OnShow(times[0], Screens(phones, has_tv=any(shown.on_tv for shown in times))))
    return found
