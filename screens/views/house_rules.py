"""The page of house rules."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.forms import SettingForm
from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from screens.actions.house_rules import change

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


@gm_page
def house_rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    areas = {area: [SettingForm(viewer, name=name) for name in names] for area, names in AREAS.items()}
    return page(request, viewer, "screens/house_rules.html", areas=areas)


@gm_action
def change_setting(request: HttpRequest, action: Action, name: str) -> None:
    if name not in SettingForm.NAMES:
        raise Http404
    change(action, name, valid(SettingForm(action, request.POST, name=name)).cleaned_data["value"])
