"""The GM's dashboard, and the house rules."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from campaigns import actions, reading
from campaigns.access import gm_action, gm_page, member_page
from campaigns.action import Action
from campaigns.forms import SettingForm
from campaigns.prepared import prepared
from campaigns.replies import page, valid
from campaigns.viewer import Viewer
from characters.models import Character
from play import agenda, forecast, waiting
from play.actions import house_rules
from play.guide import guide
from play.views import sheet
from rulebook.downtime import MONTH

DUE_SHOWN = 6
AREAS = {
    "Advancement": ["equal_tallies", "rank_lock", "training_days", "training_fee"],
    "Health": ["base_health", "health_per_rank", "days_to_heal", "restful_healing"],
    "Fights": [
        "least_damage",
        "add_margin",
        "roller_wins_ties",
        "default_speed",
        "longer_reach_stops",
        "felling_blow_stops",
    ],
    "New characters": ["professional_skills"],
    "Casino": ["natural_pays_double"],
    "Retainers": ["wage_per_notch", "upkeep", "hireling_morale", "follower_morale"],
    "Money": ["bronze_per_silver", "silver_per_gold"],
    "Criticals": [name for name in SettingForm.NAMES if name.startswith("criticals")],
}

_log = reading.live_log(14)


@prepared
def _party(viewer: Viewer) -> QuerySet[Character]:
    return Character.objects.open_to(viewer).party().whole()


@member_page
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A campaign's front page: the dashboard for the GM, and a player's own sheet."""
    if not viewer.is_gm:
        return sheet.render(request, viewer, None, "skills")
    party = _party(viewer)
    schedules = forecast.schedules(viewer, party, proposals=False)
    places = {one.where.words if one.where else "" for one in schedules}
    return page(
        request,
        viewer,
        "play/dashboard.html",
        party=schedules,
        place=places.pop() if len(places) == 1 else "",
        waiting=waiting.on(viewer, party),
        due=[
            (one, one.day - viewer.today)
            for one in agenda.agenda(viewer, schedules, viewer.today, viewer.today + MONTH)
        ][:DUE_SHOWN],
        log=_log(viewer),
        guide=guide(viewer, party),
    )


@gm_action
def put_guide_away(request: HttpRequest, action: Action) -> None:
    actions.put_guide_away(action)


@gm_page
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    areas = {area: [SettingForm(viewer, name=name) for name in names] for area, names in AREAS.items()}
    return page(request, viewer, "play/house_rules.html", areas=areas)


@gm_action
def change_setting(request: HttpRequest, action: Action, name: str) -> None:
    if name not in SettingForm.NAMES:
        raise Http404
    house_rules.change(action, name, valid(SettingForm(action, request.POST, name=name)).cleaned_data["value"])
