"""Walking the party into a block."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.fields import asked, asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from cities.actions import entering
from cities.forms.moving import MoveForm
from cities.models import Block, City
from cities.queries import moving, whereabouts

OTHER_CITIES_OFFERED = 12


@gm_page
def move_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """It offers the blocks of the city in the query, or else of the party's. With neither, it asks which city."""
    cities = City.objects.seen_by(viewer).order_by("-revealed", "-pk")
    wanted = asked_number(request, "city") or moving.city_of_the_party(viewer) or 0
    city = cities.filter(pk=wanted).first()
    if not city:
        return page(request, viewer, "cities/move.html", city=None, other_cities=cities[:OTHER_CITIES_OFFERED])
    company = [character.pk for character in moving.company_in(viewer, city.pk)]
    form = MoveForm(viewer, asked(request, who=company))
    form.errors.clear()  # Nothing has been sent yet, so no field is marked as wrong.
    return page(
        request,
        viewer,
        "cities/move.html",
        form=form,
        city=city,
        other_cities=cities.exclude(pk=city.pk)[:OTHER_CITIES_OFFERED],
        neighborhoods=moving.blocks_by_neighborhood(viewer, city),
        occupied=whereabouts.party_block_ids(viewer.campaign),
    )


@gm_action
def move(request: HttpRequest, action: Action) -> None:
    data = valid(MoveForm(action, request.POST)).cleaned_data
    if data["block"]:
        entering.enter(action, data["who"], data["block"])
    else:
        entering.step_outside(action, data["who"], data["streets"])


@gm_action
def enter_block(request: HttpRequest, action: Action, pk: int) -> str:
    """From the block's own page. The GM goes on to the Table, which now shows it."""
    block = get_object_or_404(Block.objects.seen_by(action), pk=pk)
    entering.enter(action, moving.company_in(action, block.neighborhood.city_id), block)
    return action.url("dashboard")
