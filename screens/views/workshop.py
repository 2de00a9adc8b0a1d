"""The workshop, where the GM changes the rules."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.forms import AUTHORS_OWN, SettingForm
from campaigns.log.action import Action
from campaigns.models.house import CRITICALS, SETTINGS
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.presets import AS_PUBLISHED, PRESETS
from rulebook.searches import AS_PRINTED, MOST_SEARCHES
from screens.actions import house_rules, proposals
from screens.queries.workshop import differences
from screens.queries.workshop.examples import examples_of
from screens.queries.workshop.outlook import Outlook
from screens.views import bench
from screens.workshop_forms import AREAS, PresetForm, RanksForm, SettingsForm
from screens.workshop_searches_form import SearchesForm


@gm_page
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(
        request,
        viewer,
        "screens/workshop/overview.html",
        presets=PRESETS,
        outlook=Outlook(examples_of(viewer), viewer.house),
        own_rules=differences.between(House(), viewer.house),
    )


@gm_page
def preset_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = PresetForm(viewer, request.GET)
    preview, refusal = None, ""
    try:
        preview = proposals.preview(viewer, valid(form).proposal())
    except RuleError as error:
        refusal = error.message
    others = [preset for preset in PRESETS if preset is not AS_PUBLISHED and not preset.is_in_force(viewer.house)]
    figures = bench.figures(request, viewer, preview)
    return page(request, viewer, "screens/workshop/preset.html", form=form, refusal=refusal, others=others, **figures)


@gm_action
def choose_presets(request: HttpRequest, action: Action) -> None:
    proposals.confirm(action, valid(PresetForm(action, request.POST)).proposal(), request.POST.get("seen", ""))


@gm_page
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SettingsForm(viewer, request.GET)
    context = {"areas": AREAS, "defaults": House(), "authors_own": AUTHORS_OWN}
    return bench.bench_page(request, viewer, "screens/workshop/settings.html", form, **context)


@gm_action
def change_settings(request: HttpRequest, action: Action) -> str:
    bench.confirm(request, action, SettingsForm(action, request.POST))
    return action.url("workshop_settings")


@gm_action
def change_setting(request: HttpRequest, action: Action, name: str) -> None:
    """One setting at once, with no preview. It is for programs."""
    if name not in SETTINGS:
        raise Http404
    value: Any = valid(SettingForm(action, request.POST, name=name)).cleaned_data["value"]
    house_rules.change(action, replace(action.house, **{name: value}))


@gm_page
def ranks(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = RanksForm(viewer, request.GET)
    stored, printed = RanksForm.values_of(viewer.house), RanksForm.values_of(House())
    way_back = {name: value for name, value in printed.items() if value != stored[name]}
    return bench.bench_page(
        request, viewer, "screens/workshop/ranks.html", form, criticals=CRITICALS, way_back=way_back
    )


@gm_action
def change_ranks(request: HttpRequest, action: Action) -> str:
    bench.confirm(request, action, RanksForm(action, request.POST))
    return action.url("workshop_ranks")


@gm_page
def searches(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return bench.bench_page(
        request,
        viewer,
        "screens/workshop/searches.html",
        SearchesForm(viewer, request.GET),
        are_printed=viewer.house.searches == AS_PRINTED,
        printed_house=replace(viewer.house, searches=AS_PRINTED),
        most_searches=MOST_SEARCHES,
    )


@gm_action
def change_searches(request: HttpRequest, action: Action) -> str:
    bench.confirm(request, action, SearchesForm(action, request.POST))
    return action.url("workshop_searches")
