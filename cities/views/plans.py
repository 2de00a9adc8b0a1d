"""Travel, stays at blocks, and searches for hirelings."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked, asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.models import Skill
from characters.queries import lookups
from characters.queries.lookups import living_party
from cities.actions import places, searches, stays
from cities.forms.places import SearchForm, StayForm, TravelForm
from cities.queries import whereabouts
from rulebook.downtime import WEEK
from rulebook.errors import RuleError
from rulebook.retainers import Search


@gm_page
def travel_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(
        request, viewer, "cities/travel.html", form=TravelForm(viewer, asked(request, who=living_party(viewer), days=0))
    )


@gm_action
def travel(request: HttpRequest, action: Action) -> None:
    places.travel(action, **valid(TravelForm(action, request.POST)).cleaned_data)


@member_page
def stay_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The blocks of the city where they are come first. A link from a block's own entry offers that block alone."""
    form = StayForm(viewer, asked(request, who=living_party(viewer), days=WEEK))
    only = asked_number(request, "block")
    here = {where.city_id for where in whereabouts.of_each(form.so_far().get("who", [])).values() if where}
    options = [
        (key, block, descriptor) for key, (block, descriptor) in form.options.items() if only in (None, block.pk)
    ]
    options.sort(
        key=lambda one: (
            one[1].neighborhood.city_id not in here,
            one[1].neighborhood.city_id,
            not (one[2] or one[1].kind.restful),
        )
    )
    by_city = [(city, list(group)) for city, group in groupby(options, lambda one: one[1].neighborhood.city)]
    return page(request, viewer, "cities/stay.html", form=form, by_city=by_city)


@member_action
def stay(request: HttpRequest, action: Action) -> None:
    form = valid(StayForm(action, request.POST))
    for character in form.cleaned_data["who"]:
        stays.plan(action, character, *form.options[form.cleaned_data["at"]], form.cleaned_data["days"])


@member_page
def search_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    form = SearchForm(viewer, asked(request, search=Search.ANYONE, days=WEEK))
    search, days = form.so_far().get("search"), form.so_far().get("days")
    context: dict[str, object] = {"search": search, "caravanner": character.notches_as(Skill.Role.CARAVANNER)}
    try:
        if search and days:
            context |= {"count": searches.expected(character, search, days), "lost": days % search.days_a_find}
    except RuleError as refusal:
        context["obstacle"] = refusal.message
    return page(request, viewer, "cities/search.html", character=character, form=form, **context)


@member_action
def search(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    searches.plan(action, character, **valid(SearchForm(action, request.POST)).cleaned_data)
