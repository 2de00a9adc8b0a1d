"""Tonight's plan: its own page, and all that its card does."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.log.action import Action
from campaigns.log.resending import sends_of
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_action, gm_page, gm_prepared_action
from campaigns.web.posting import valid
from campaigns.web.responses import page
from cities.models import Hook
from combat.actions import rounds
from combat.queries import lookups as fight_lookups
from journal.actions import plans
from journal.actions import prose as prose_actions
from journal.models import Evening
from journal.plan_forms import LineForm, TickForm
from journal.queries.name_index import LINKED
from journal.queries.prose import reader_for
from journal.text_forms import TextForm
from rulebook.clash import Side
from screens.queries.things import lookups
from screens.regions import tonight as regions


@gm_page
def tonight(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "screens/tonight/page.html", card=regions.card(viewer, is_roomy=True))


@gm_page
def earlier_plan(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    evening = get_object_or_404(Evening, campaign=viewer.campaign, pk=pk)
    listed = reader_for(viewer).known.listing("evening").get(pk)
    if evening.last_event is None or not listed:  # Its ending was undone.
        return redirect(viewer.url("tonight"))
    return page(request, viewer, "screens/tonight/earlier.html", evening=evening, title=listed.name)


@gm_prepared_action
def save(request: HttpRequest, viewer: Viewer) -> Step:
    typing = valid(TextForm(viewer, request.POST)).typing()
    prepared = prose_actions.prepare(viewer, plans.TonightsPlan(), typing, sends_of(request, viewer.member))
    return lambda action: prose_actions.save(action, prepared)


@gm_action
def tick(request: HttpRequest, action: Action, pk: int) -> None:
    evening = get_object_or_404(Evening, campaign=action.campaign, pk=pk)
    tapped = valid(TickForm(action, request.POST)).cleaned_data
    plans.tick(action, evening, tapped["line"], is_ticked=not tapped["untick"])


@gm_action
def add_line(request: HttpRequest, action: Action) -> None:
    plans.add_typed_line(action, valid(LineForm(action, request.POST)).cleaned_data["text"])


@gm_action
def add(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    if kind == "hook":
        plans.add_hook(action, get_object_or_404(Hook.objects.seen_by(action), pk=pk))
    elif kind in LINKED:
        plans.add_thing(action, lookups.named(action, kind, pk))
    else:
        raise Http404


@gm_action
def start_fight(request: HttpRequest, action: Action, pk: int) -> str:
    """As it was prepared. The GM goes on to it."""
    fight_state = fight_lookups.open_fight(action, pk)
    first = None
    if fight_state.fight.first_is_picked:
        first = Side(fight_state.fight.first)
    rounds.start(action, fight_state, first)
    return action.url("fight", pk)
