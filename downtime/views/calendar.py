"""The calendar, a month at a time."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from downtime.actions import calendar
from downtime.forms import DateForm, OccasionForm
from downtime.models import Occasion
from downtime.queries import agenda, forecast

LAST_DAY = 100_000_000


def _asked_day(request: HttpRequest, viewer: Viewer) -> int:
    day = asked_number(request, "day")
    if day is None:
        return viewer.today
    return min(day, LAST_DAY)


@member_page
def month(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    asked_day = _asked_day(request, viewer)
    date = viewer.date(asked_day)
    _, length = viewer.campaign.calendar.months[date.month]
    first = asked_day - date.day + 1
    last = first + length - 1
    schedules = forecast.schedules(viewer, agenda.followed(viewer), proposals=False)
    cells: dict[int, list[agenda.Due]] = {day: [] for day in range(first, last + 1)}
    for due in agenda.agenda(viewer, schedules, first, last):
        cells[due.day].append(due)
    return page(request, viewer, "downtime/calendar.html", date=date, cells=cells, earlier=first - 1, later=last + 1)


@gm_page
def occasion_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = OccasionForm(viewer)
    form.start_at(_asked_day(request, viewer))
    return page(request, viewer, "downtime/occasion.html", form=form)


@gm_action
def add_occasion(request: HttpRequest, action: Action) -> None:
    form = valid(OccasionForm(action, request.POST))
    calendar.add_occasion(action, form.chosen_day(), form.cleaned_data["title"], secret=not form.cleaned_data["public"])


@gm_action
def remove_occasion(request: HttpRequest, action: Action, pk: int) -> None:
    calendar.remove_occasion(action, get_object_or_404(Occasion, campaign=action.campaign, pk=pk))


@gm_action
def set_date(request: HttpRequest, action: Action) -> None:
    form = valid(DateForm(action, request.POST))
    calendar.set_date(action, form.chosen_day())
