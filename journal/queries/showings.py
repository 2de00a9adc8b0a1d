"""What was shown to whom. Whether they may still see it is for `screens.queries.handouts` to say."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from journal.models import SHOWABLE, Showing

READS = rows(Showing, Showing.phones.through)


@dataclass(frozen=True)
class Shown:
    """A `Showing`, in plain values."""

    pk: int
    number: int
    day: int
    basis: str
    caption: str
    on_tv: bool
    phone_ids: frozenset[int]
    kind: str
    """Empty if it cleared its screens, or if its thing was deleted."""
    thing_id: int

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.thing_id}"


@cached(READS, shared=True)
def every_showing(viewer: Viewer) -> list[Shown]:
    """Latest first, whoever they were for."""
    if not Showing.exists_in(viewer.campaign):
        return []
    columns = ["pk", "number", "day", "basis", "caption", "on_tv"]
    found = Showing.objects.filter(campaign=viewer.campaign).order_by("-pk").values(*columns, *SHOWABLE, "phones")
    showings = []
    for _, rows_of_one in groupby(found, itemgetter("pk")):
        by_phone = {row["phones"]: row for row in rows_of_one}
        row = next(iter(by_phone.values()))
        kind = next((kind for kind in SHOWABLE if row[kind]), "")
        values = {column: row[column] for column in columns}
        showings.append(Shown(**values, phone_ids=frozenset(by_phone) - {None}, kind=kind, thing_id=row.get(kind, 0)))
    return showings


def latest_on_tv(viewer: Viewer) -> Shown | None:
    return next((shown for shown in every_showing(viewer) if shown.on_tv), None)


def latest_on_phone(viewer: Viewer, member_id: int) -> Shown | None:
    return next((shown for shown in every_showing(viewer) if member_id in shown.phone_ids), None)


def shown_to(viewer: Viewer) -> list[Shown]:
    """What a player was sent, latest first."""
    return [shown for shown in every_showing(viewer) if shown.kind and viewer.member.pk in shown.phone_ids]


def within_sight(viewer: Viewer) -> list[Shown]:
    """The same, and what is on the TV, which anyone may look at."""
    showings = shown_to(viewer)
    if on_tv := latest_on_tv(viewer):
        showings.append(on_tv)
    return showings
