"""The wages that will fall due. The forecast and the agenda share one query for them."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery, Sum

from campaigns.live.caching import cached
from campaigns.live.tokens import rows, rows_but_for_damage
from campaigns.viewer import Viewer
from characters.models import Character, Injury, Retainer, Track
from rulebook import retainers
from rulebook.downtime import MONTH

READS = rows(Retainer, Injury, Track) | rows_but_for_damage(Character)


@dataclass(frozen=True)
class Wage:
    """What one retainer is paid."""

    employer_id: int
    employer_name: str
    next_payday: int
    monthly_cost: int

    def paydays(self, first: int, last: int) -> range:
        """Those that fall from the first of these days to the last."""
        earliest = first + (self.next_payday - first) % MONTH
        return range(max(self.next_payday, earliest), last + 1, MONTH)

    def due_by(self, day: int) -> int:
        return self.monthly_cost * len(self.paydays(self.next_payday, day))


@cached(READS)
def wages(viewer: Viewer) -> list[Wage]:
    """Of every employer whose sheet is open to the viewer."""
    paid = Retainer.objects.filter(campaign=viewer.campaign).on_the_payroll()
    if not viewer.is_gm:
        paid = paid.filter(employer__player=viewer.member)
    totals = Track.objects.filter(character=OuterRef("character")).values("character").annotate(total=Sum("notches"))
    with_notches = paid.annotate(notches=Subquery(totals.values("total")))
    return [
        Wage(
            employer_id=row["employer"],
            employer_name=row["employer__name"],
            next_payday=row["payday"] or 0,
            monthly_cost=retainers.monthly_cost(row["notches"] or 0, row["is_follower"], viewer.house).value,
        )
        for row in with_notches.values("employer", "employer__name", "payday", "is_follower", "notches")
    ]
