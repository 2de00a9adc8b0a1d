"""The planner, and passing time."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.log import queries as log_queries
from campaigns.log.action import Action, previewing
from campaigns.models import Line
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from combat.models import Fight
from downtime.actions import days
from downtime.forms import DateForm, PassForm
from downtime.queries import agenda, forecast
from downtime.queries.forecast import Schedule
from rulebook.downtime import MONTH, WEEK
from rulebook.errors import RuleError

ANSWER = "answer-"
PERCENT_FOR_A_LETTER = 2.3  # Of a timeline on a phone.


@dataclass(frozen=True)
class Bar:
    """A stretch of the timeline, in percent of its width."""

    x: str
    width: str
    kind: str
    label: str


def _bars(viewer: Viewer, schedule: Schedule, span: int) -> list[Bar]:
    stretches = [
        (leg.start, leg.end, leg.activity.kind if leg.activity.approved else "proposed", leg.activity.label)
        for leg in schedule.legs
        if leg.start is not None and leg.end
    ]
    if schedule.where and schedule.where.arrives_on is not None:
        stretches.insert(0, (viewer.today, schedule.where.arrives_on, "road", "On the road"))
    bars = []
    for start, end, kind, label in stretches:
        width = 100 * (end - start) / span
        fitting = [words for words in (label, label.split()[0]) if (len(words) + 2) * PERCENT_FOR_A_LETTER <= width]
        bars.append(Bar(f"{100 * (start - viewer.today) / span:.2f}%", f"{width:.2f}%", kind, next(iter(fitting), "")))
    return bars


@member_page
def planner(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    schedules = forecast.schedules(viewer, agenda.followed(viewer))
    ends = [leg.end for one in schedules for leg in one.legs if leg.end]
    ends += [one.where.arrives_on for one in schedules if one.where and one.where.arrives_on]
    span = max(MONTH, max(ends, default=0) - viewer.today)
    digests = Line.objects.seen_by(viewer.member).filter(kind="digest", event__undone=False, day=viewer.today)
    return page(
        request,
        viewer,
        "play/downtime.html",
        rows=[(one, _bars(viewer, one, span)) for one in schedules],
        ticks=[viewer.date(viewer.today + span * third // 2) for third in range(3)],
        all_done=max(ends, default=viewer.today) - viewer.today,
        log=log_queries.latest(digests, 20),
    )


@gm_page
def date_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "play/date.html", days=PassForm(viewer), date=DateForm(viewer))


def _answers(sent: QueryDict) -> dict[str, str]:
    return {name.removeprefix(ANSWER): str(sent[name]) for name in sent if name.startswith(ANSWER)}


def _cautions(viewer: Viewer, until: int) -> list[str]:
    """What needs no decision, but is worth knowing before time passes."""
    unfinished = [f"“{fight}” is still going on." for fight in Fight.objects.seen_by(viewer).running()]
    return unfinished + [
        f"{schedule.character}, “{leg.activity.label}”: {conflict}"
        for schedule in forecast.schedules(viewer, agenda.followed(viewer))
        for leg in schedule.legs
        for conflict in leg.conflicts
        if leg.start is None or (leg.start < until and conflict.endswith(forecast.HOSTILE))
    ]


def _require_same_day(viewer: Viewer, start: int | None) -> None:
    """A preview is of the days from its `start`. Once the date has moved, it never slides on to the next days."""
    if start is None or start == viewer.today:
        return
    if start > viewer.today:
        raise RuleError(f"The date has gone back to {viewer.date()} since this preview, so no time passes.")
    passed = viewer.today - start
    span = {1: "The night has", WEEK: "The week has", MONTH: "The month has"}.get(passed, f"{passed} days have")
    raise RuleError(f"{span} passed already, and it is {viewer.date()}. No more time passes.")


@gm_page
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The real thing, rolled back."""
    form = PassForm(viewer, request.GET)
    try:
        asked = valid(form).cleaned_data
        with previewing(viewer.member) as action:
            start = action.today
            _require_same_day(action, asked["start"])
            season = days.pass_days(action, asked["days"], _answers(request.GET))
    except RuleError as refusal:
        return page(request, viewer, "play/preview.html", refusal=refusal.message)
    lines = [line for line, _ in action.lines if line.to_gm]
    told = [(line.day, line.text) for line in lines[1:] if line.kind != "digest"]
    return page(
        request,
        viewer,
        "play/preview.html",
        asked=asked["days"],
        start=start,
        passed=action.today - start,
        until=action.date(),
        version=action.version_before,
        decisions=season.decisions.values(),
        real_dice=season.real_dice.values(),
        has_real_dice=any(dice.typed for dice in season.real_dice.values()),
        cautions=_cautions(viewer, action.today),
        digests=[line.text for line in lines if line.kind == "digest"],
        happenings=sorted(told + season.fell_due, key=lambda happening: happening[0]),
    )


def _require_fresh(action: Action, version: str, start: int | None) -> None:
    """A confirmation names its preview by the campaign's version. That also tells the day on which it was made."""
    if start is None and version.isascii() and version.isdigit() and len(version) < 16:
        start = action.campaign.events.filter(number=int(version)).values_list("day", flat=True).first()
    _require_same_day(action, start)
    if version != str(action.version_before):
        raise RuleError("Something changed while the preview was open. It is up to date now: look again, and confirm.")


@gm_action
def confirm(request: HttpRequest, action: Action) -> str:
    asked = valid(PassForm(action, request.POST)).cleaned_data
    _require_fresh(action, request.POST.get("version", ""), asked["start"])
    season = days.pass_days(action, asked["days"], _answers(request.POST))
    for decision in season.decisions.values():
        if not decision.answer:
            raise RuleError("Decide this first.", ANSWER + decision.key)
    for dice in season.real_dice.values():
        if dice.problem:
            raise RuleError(dice.problem, ANSWER + dice.key)
    return action.url("downtime")
