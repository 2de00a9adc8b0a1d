"""Which lines of the log make up an evening."""

from datetime import timedelta
from itertools import pairwise

from campaigns.models import Campaign, Line
from campaigns.models.log import LineQuerySet
from journal.models import Evening

BETWEEN_EVENINGS = timedelta(hours=6)
MOST_ACTIONS_SEARCHED = 5000
"""For the break before an evening. That is one action every five seconds, for seven hours."""
NO_PART_OF_THE_STORY = ("undo", "table", "rules")


def of_evening(campaign: Campaign, last_event: int | None = None) -> LineQuerySet:
    """Of the one that ended with that action, or else of tonight. The first to be ended began after a long break."""
    until = last_event or campaign.version + 1
    earlier = Evening.objects.ended(campaign).filter(last_event__lt=until).order_by("last_event").last()
    lines = Line.objects.filter(event__campaign=campaign, event__number__lte=until)
    if earlier:
        return lines.filter(event__number__gt=earlier.last_event)
    return since_the_last_break(campaign, lines)


def has_just_ended(campaign: Campaign) -> bool:
    """Whether an evening has ended, and nothing at all has been done since."""
    return Evening.objects.ended(campaign).exists() and not of_evening(campaign).filter(event__undone=False).exists()


def since_the_last_break(campaign: Campaign, lines: LineQuerySet) -> LineQuerySet:
    """The break is looked for before the last thing that all were told, so the next day's tidying up is no evening."""
    told = lines.filter(to_players=True, event__undone=False).exclude(kind__in=NO_PART_OF_THE_STORY)
    last = told.of_campaign(campaign.pk).newest_first().values_list("event__number", flat=True).first()
    events = campaign.events.filter(number__lte=last or campaign.version).order_by("-number")
    times = list(events.values_list("number", "at")[:MOST_ACTIONS_SEARCHED])
    if not times:
        return lines
    first, _ = times[-1]
    for (number, at), (_, at_before) in pairwise(times):
        if at - at_before > BETWEEN_EVENINGS:
            first = number
            break
    return lines.filter(event__campaign=campaign, event__number__gte=first)
