"""The list of people, and making new NPCs. Both know where people live."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import npcs
from characters.forms.npcs import GeneratorForm, GoonForm
from characters.forms.people import FindForm
from characters.models import Item
from characters.queries import cast, squads
from characters.queries.cast import Group, Show
from cities.actions import residents
from cities.forms.residents import HomeForm
from cities.queries.residents import home_names

NAMES_ON_A_PAGE = 100
SQUADS = "squads"
PAGE_PARAMETERS = {
    SQUADS: "squads-page",
    Group.PARTY: "party-page",
    Group.RETAINERS: "retainers-page",
    Group.NAMED: "page",
    Group.GOONS: "goons-page",
}
"""Each group is paged by itself."""


@member_page
def everyone(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    filters = valid(FindForm(viewer, request.GET)).cleaned_data
    if viewer.is_gm:
        return _the_cast(request, viewer, filters["show"], filters["name"])
    return _people_met(request, viewer, filters["name"])


def _page_number(request: HttpRequest, parameter: str) -> int:
    """Django's paginator would take 0 for the last page."""
    return asked_number(request, parameter) or 1


def _the_cast(request: HttpRequest, viewer: Viewer, show: Show, wanted: str) -> HttpResponse:
    page_numbers = {group: _page_number(request, PAGE_PARAMETERS[group]) for group in Group}
    groups = cast.listing(viewer, show, wanted, page_numbers)
    squads_page, musters = squads.in_the_cast(viewer, _page_number(request, PAGE_PARAMETERS[SQUADS]))
    return page(
        request,
        viewer,
        "characters/people.html",
        groups=groups,
        homes=home_names(viewer, [character for listed in groups.values() for character in listed.characters]),
        squads_page=squads_page,
        musters=musters,
        titles={**cast.TITLES, SQUADS: "Squads"},
        page_parameters=PAGE_PARAMETERS,
        stash=Item.objects.filter(campaign=viewer.campaign, owner=None).with_things(),
        show=show,
        wanted=wanted,
    )


def _people_met(request: HttpRequest, viewer: Viewer, wanted: str) -> HttpResponse:
    met = cast.known_to_players(viewer).with_in_name(wanted)
    people_page = Paginator(met, NAMES_ON_A_PAGE).get_page(_page_number(request, "page"))
    homes = home_names(viewer, list(people_page))
    return page(request, viewer, "characters/people_met.html", people=people_page, homes=homes, wanted=wanted)


@gm_page
def new_npc(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    forms = {"goon": GoonForm(viewer), "generator": GeneratorForm(viewer), "housing": HomeForm(viewer)}
    return page(request, viewer, "characters/new_npc.html", ranks=list(viewer.house.ladder), **forms)


@gm_action
def invent(request: HttpRequest, action: Action) -> None:
    npcs.invent(action, **valid(GoonForm(action, request.POST)).cleaned_data)


@gm_action
def generate(request: HttpRequest, action: Action) -> str:
    form = valid(GeneratorForm(action, request.POST))
    home = valid(HomeForm(action, request.POST)).cleaned_data["home"]
    count = form.cleaned_data["count"]
    made = [npcs.generate(action, form.catalogue, **form.values()) for _ in range(count)]
    if home:
        for character in made:
            residents.move_in(action, character, home)
    if count == 1:
        return action.url("sheet", made[0].pk)
    return action.url("people")
