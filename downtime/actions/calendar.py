"""Correcting the date, and the GM's own entries in the calendar."""

from campaigns.log import redating
from campaigns.log.action import EVERYONE, GM, Action, Audience
from campaigns.log.facts import Fact, Happened, Named
from downtime.models import Occasion
from rulebook.errors import RuleError


def set_date(action: Action, day: int) -> None:
    """No time passes, so whatever is due stays as many days away."""
    if day == action.today:
        raise RuleError("That is the date already.", "day")
    redating.move_today(action, day)
    action.tell("date", f"The GM sets the date to {action.date()}.", EVERYONE)


def add_occasion(action: Action, day: int, title: str, secret: bool) -> None:
    occasion = Occasion.objects.create(campaign=action.campaign, day=day, title=title, secret=secret)
    learned = Fact(Happened.LEARNED_OF, Named.of(occasion))
    action.tell("calendar", f"On {action.date(day)}: {title}.", audience_of(occasion), facts=[learned])


def remove_occasion(action: Action, occasion: Occasion) -> None:
    action.tell("calendar", f"Struck from the calendar: {occasion}.", audience_of(occasion))
    occasion.delete()


def audience_of(occasion: Occasion) -> Audience:
    if occasion.secret:
        return GM
    return EVERYONE
