"""The brewing bench, and long-term care."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.models import Skill
from characters.queries import lookups
from herblore.actions import plans
from herblore.forms import BrewForm, CareForm
from herblore.queries import previews


@member_page
def bench(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    chemist = lookups.character(viewer, pk)
    form = BrewForm(viewer, asked(request, doses=2), chemist=chemist)
    form.suggest_block()
    form.suggest_parts()
    data = form.so_far()
    chosen = data.get("parts", [])
    return page(
        request,
        viewer,
        "herblore/bench.html",
        chemist=chemist,
        form=form,
        ingredients=previews.ingredients(form.bench, chosen),
        obstacle=form.bench.why_not(chosen),
        preview=previews.brew(viewer, form.bench, chosen, data.get("doses")),
        chosen_effect=data.get("effect"),
    )


@member_action
def brew(request: HttpRequest, action: Action, pk: int) -> None:
    chemist = lookups.character(action, pk)
    form = valid(BrewForm(action, request.POST, chemist=chemist))
    plans.brew(action, form.bench, **form.cleaned_data)


@member_page
def care_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    chemist = lookups.character(viewer, pk)
    form = CareForm(viewer, asked(request), chemist=chemist, query=request.GET)
    form.suggest_block()
    data = form.so_far()
    preview = previews.care(viewer, chemist, data.get("patients", []), data.get("block"))
    most = chemist.notches_as(Skill.Role.CHEMIST)
    return page(request, viewer, "herblore/care.html", chemist=chemist, form=form, most=most, preview=preview)


@member_action
def care(request: HttpRequest, action: Action, pk: int) -> None:
    chemist = lookups.character(action, pk)
    form = valid(CareForm(action, request.POST, chemist=chemist))
    plans.care(action, chemist, **form.cleaned_data)
