"""What needs no decision, but is worth knowing before time passes."""

from campaigns.viewer import Viewer
from combat.models import Fight
from downtime.queries import agenda, forecast
from downtime.queries.forecast import Leg


def before(viewer: Viewer, day: int) -> list[str]:
    """Fights that have not ended, plans that are held up, and plans on hostile ground that begin before that day."""
    found = [f"“{fight}” is still going on." for fight in Fight.objects.seen_by(viewer).running()]
    for schedule in forecast.schedules(viewer, agenda.followed(viewer)):
        for leg in schedule.legs:
            found += [f"{schedule.character}, “{leg.activity.label}”: {conflict}" for conflict in _unasked(leg, day)]
    return found


def _unasked(leg: Leg, day: int) -> list[str]:
    """The preview itself brings up its other conflicts."""
    if leg.start is None:
        return leg.conflicts
    if leg.start >= day:
        return []
    return [conflict for conflict in leg.conflicts if conflict.endswith(forecast.HOSTILE)]
