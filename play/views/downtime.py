"""The planner, and passing time."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns import reading
from campaigns.access import gm_action, gm_page, member_page
from campaigns.action import Action, previewing
from campaigns.models import Line
from campaigns.replies import Invalid, page, valid
from campaigns.viewer import Viewer
from combat.models import Fight
from play import agenda, forecast
from play.actions import days
from play.forecast import Schedule
from play.forms import DateForm, PassForm
from rulebook.downtime import MONTH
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
        log=reading.latest(digests, 20),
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


@gm_page
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The real thing, rolled back."""
    form = PassForm(viewer, request.GET)
    try:
        if not form.is_valid():
            raise Invalid(form)
        with previewing(viewer.member) as action:
            decisions = days.pass_days(action, form.cleaned_data["days"], _answers(request.GET))
    except RuleError as refusal:
        return page(request, viewer, "play/preview.html", refusal=refusal.message)
    lines = [line for line, _ in action.lines if line.to_gm]
    return page(
        request,
        viewer,
        "play/preview.html",
        asked=form.cleaned_data["days"],
        passed=action.today - viewer.today,
        until=action.date(),
        version=action.version_before,
        decisions=decisions,
        cautions=_cautions(viewer, action.today),
        digests=[line.text for line in lines if line.kind == "digest"],
        happenings=[(line.day, line.text) for line in lines[1:] if line.kind != "digest"],
    )


@gm_action
def confirm(request: HttpRequest, action: Action) -> str:
    count = valid(PassForm(action, request.POST)).cleaned_data["days"]
    if request.POST.get("version") != str(action.version_before):
        raise RuleError("Something changed while the preview was open. It is up to date now: look again, and confirm.")
    for decision in days.pass_days(action, count, _answers(request.POST)):
        if not decision.answer:
            raise RuleError("Decide this first.", ANSWER + decision.key)
    return action.url("downtime")
