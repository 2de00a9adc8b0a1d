"""Travel, stays at blocks, and searches for hirelings."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked, asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.queries import lookups
from characters.queries.lookups import living_party
from cities.actions import places, searches, stays
from cities.forms.places import SearchForm, StayForm, TravelForm
from cities.queries import hiring
from cities.queries.stays import cities_for, options_in
from rulebook.downtime import WEEK
from rulebook.errors import RuleError

CITIES_IN_THE_STAY_PANEL = 5


@gm_page
def travel_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TravelForm(viewer, asked(request, who=living_party(viewer), days=0))
    form.errors.clear()  # Nothing has been sent yet, so no field is marked as wrong.
    return page(request, viewer, "cities/travel.html", form=form)


@gm_action
def travel(request: HttpRequest, action: Action) -> None:
    form = valid(TravelForm(action, request.POST))
    places.travel(action, **form.cleaned_data)


@member_page
def stay_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A link from a block's own entry offers that block alone."""
    form = StayForm(viewer, asked(request, who=living_party(viewer), days=WEEK))
    only_block = asked_number(request, "block")
    who = form.so_far().get("who", [])
    on_offer = cities_for(viewer, who, only_block)
    cities = Paginator(on_offer, CITIES_IN_THE_STAY_PANEL).get_page(asked_number(request, "page"))
    options = options_in(viewer, list(cities), only_block)
    return page(
        request, viewer, "cities/stay.html", form=form, who=who, only_block=only_block, cities=cities, options=options
    )


@member_action
def stay(request: HttpRequest, action: Action) -> None:
    data = valid(StayForm(action, request.POST)).cleaned_data
    option = data["at"]
    for character in data["who"]:
        stays.plan(action, character, option.block, option.descriptor, data["days"])


@member_page
def search_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    form = SearchForm(viewer, asked(request, search=viewer.house.searches[0].key, days=WEEK))
    data = form.so_far()
    prospect = None
    obstacle = ""
    if "search" in data and "days" in data:
        try:
            prospect = hiring.prospect(character, data["search"], data["days"], viewer.house)
        except RuleError as refusal:
            obstacle = refusal.message
    return page(
        request,
        viewer,
        "cities/search.html",
        character=character,
        form=form,
        search=data.get("search"),
        prospect=prospect,
        obstacle=obstacle,
    )


@member_action
def search(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    form = valid(SearchForm(action, request.POST))
    searches.plan(action, character, **form.cleaned_data)
