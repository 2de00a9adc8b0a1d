"""Days are stored as counts, so a change of the date or of the months must carry the stored ones along."""

from collections import defaultdict

from django.db.models import F

from campaigns.log.action import EVERYONE, GM, Action
from campaigns.log.triggers import game_tables
from campaigns.models import Campaign, DayField, Event, Line
from rulebook import calendar
from rulebook.calendar import Months
from rulebook.errors import RuleError
from rulebook.month_changes import MonthChange

LAST_DAY = 1_000_000_000
ROWS_AT_ONCE = 900


def move_today(action: Action, day: int) -> None:
    """No time passes, so whatever is due stays as many days away."""
    moved = _within_reach(day) - action.today
    if not moved:
        return
    action.campaign.calendar.today = day
    action.campaign.calendar.save(update_fields=["today"])
    for model in game_tables().values():
        days = {field.name: F(field.name) + moved for field in model._meta.fields if isinstance(field, DayField)}
        if days:
            model._default_manager.filter(campaign=action.campaign).update(**days)


def change_months(action: Action, months: Months) -> None:
    """Today, the log and every other dated thing keep their written dates."""
    stored = action.campaign.calendar
    was = action.date()
    if stored.months == months:
        return
    change = MonthChange(stored.months, months)
    stored.months = months
    stored.save(update_fields=["months"])
    move_today(action, change.day_for(stored.today))
    redate_log(action.campaign, change)
    if str(action.date()) != str(was):
        action.tell("date", f"The months have changed, so today is {action.date()}, not {was}.", EVERYONE)
    for model in game_tables().values():
        for column in getattr(model, "DATED_COLUMNS", ()):
            for row in model._default_manager.filter(campaign=action.campaign):
                old = getattr(row, column)
                setattr(row, column, _within_reach(change.day_for(old)))
                row.save(update_fields=[column])
                if not change.keeps(old):
                    action.tell("calendar", f"“{row}” moves to {action.date(getattr(row, column))}.", GM)


def redate_log(campaign: Campaign, change: MonthChange) -> None:
    """The log has no undo records, so an undo calls this too. A date that the months lack is kept until it is back."""
    for model in (Event, Line):
        by_date = defaultdict(list)
        for pk, day, lost_date in model.objects.filter(campaign=campaign).values_list("pk", "day", "lost_date"):
            by_date[day, lost_date].append(pk)
        by_move: dict[tuple[int, str], list[int]] = defaultdict(list)
        for (day, lost_date), ids in by_date.items():
            new_day, still_lost = _redated(change, day, lost_date)
            if (new_day, still_lost) != (day, lost_date):
                by_move[_within_reach(new_day) - day, still_lost] += ids
        for (moved, still_lost), ids in by_move.items():
            for start in range(0, len(ids), ROWS_AT_ONCE):
                rows = model.objects.filter(pk__in=ids[start : start + ROWS_AT_ONCE])
                rows.update(day=F("day") + moved, lost_date=still_lost)


def _redated(change: MonthChange, day: int, lost_date: str) -> tuple[int, str]:
    """A log entry's new `day` and `lost_date`."""
    if lost_date:
        try:
            return calendar.parse(lost_date, change.new, this_year=1), ""
        except RuleError:
            return change.day_for(day), lost_date
    if change.keeps(day):
        return change.day_for(day), ""
    return change.day_for(day), str(calendar.date_of(day, change.old))


def _within_reach(day: int) -> int:
    if day > LAST_DAY:
        raise RuleError("With years this long, that date is too many days away to count.")
    return day
