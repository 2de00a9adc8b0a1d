"""What the workshop's editing tabs share: a form beside what it would do, and its confirmation."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from cities.queries.hiring import MOST_APPLICANTS
from rulebook.errors import RuleError
from screens.actions import proposals
from screens.actions.proposals import Preview
from screens.queries.rules import APTITUDES, USUAL_APTITUDE
from screens.queries.workshop.applicants import yields
from screens.queries.workshop.examples import examples_of
from screens.queries.workshop.odds import OddsChart
from screens.queries.workshop.outlook import Outlook
from screens.workshop_forms import BenchForm


def bench_page(request: HttpRequest, viewer: Viewer, template: str, form: BenchForm, **context: Any) -> HttpResponse:
    """`template` extends screens/workshop/bench.html. The action's refusal becomes an error of the form."""
    preview = None
    if form.is_valid() and (proposal := form.proposal()):
        try:
            preview = proposals.preview(viewer, proposal)
        except RuleError as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
    return page(request, viewer, template, form=form, **figures(request, viewer, preview), **context)


def confirm(request: HttpRequest, action: Action, form: BenchForm) -> None:
    proposal = valid(form).proposal()
    if not proposal:
        raise RuleError("Nothing was changed.")
    seen = request.POST.get("seen", "")
    for name in form.edited:
        if not seen and (stored := form.stored_meanwhile(name)):
            raise RuleError(f"Another screen has just set this to {stored}.", name)
    proposals.confirm(action, proposal, seen)


def figures(request: HttpRequest, viewer: Viewer, preview: Preview | None) -> dict[str, Any]:
    """For screens/workshop/preview.html. With no preview, they are those of the rules in force."""
    before = after = viewer.house
    if preview:
        before, after = preview.before, preview.after
    aptitude = asked_number(request, "aptitude")
    if aptitude is None or aptitude not in APTITUDES:
        aptitude = USUAL_APTITUDE
    examples = examples_of(viewer)
    outlook = Outlook(examples, after)
    return {
        "preview": preview,
        "odds": OddsChart(before.ladder, after.ladder, aptitude),
        "aptitudes": APTITUDES,
        "outlook": outlook,
        "yields": yields(before, after),
        "most_applicants": MOST_APPLICANTS,
        "moved": outlook.moved_from(Outlook(examples, before)),
    }
