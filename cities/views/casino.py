"""The blackjack table, and results from real cards."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log import queries as log_queries
from campaigns.log.action import Action
from campaigns.models import Line
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.forms.belongings import AmountForm
from characters.models import Character
from characters.queries import lookups
from cities.actions import casino
from cities.forms.casino import MoveForm, ResultsForm, VenueForm
from cities.models import CardTable
from cities.queries import card_tables

LOG_LINES = 16


def _table(action: Action, pk: int) -> CardTable:
    return get_object_or_404(CardTable, campaign=action.campaign, pk=pk)


@member_page
def table(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    found = card_tables.shown(viewer, pk=pk)
    if not found:
        raise Http404
    log = log_queries.latest(Line.objects.seen_by(viewer.member).about(CardTable(pk=pk)), LOG_LINES)
    bettors = Character.objects.open_to(viewer).party().living()
    return page(request, viewer, "cities/blackjack.html", cards=found[0], bettors=bettors, log=log)


@gm_action
def open_table(request: HttpRequest, action: Action) -> str:
    form = valid(VenueForm(action, request.POST))
    opened = casino.open_table(action, form.cleaned_data["venue"])
    return action.url("card_table", opened.pk)


@gm_action
def close_table(request: HttpRequest, action: Action, pk: int) -> str:
    casino.close_table(action, _table(action, pk))
    return action.url("games")


@member_action
def stake(request: HttpRequest, action: Action, pk: int, bettor: int) -> None:
    card_table = _table(action, pk)
    character = lookups.character(action, bettor)
    form = valid(AmountForm(action, request.POST))
    casino.stake(action, card_table, character, form.cleaned_data["amount"])


@member_action
def deal(request: HttpRequest, action: Action, pk: int, step: int) -> None:
    casino.deal(action, _table(action, pk), step)


@member_action
def play(request: HttpRequest, action: Action, pk: int, step: int) -> None:
    card_table = _table(action, pk)
    form = valid(MoveForm(action, request.POST))
    casino.play(action, card_table, step, form.cleaned_data["move"])


@gm_page
def results_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "cities/results.html", form=ResultsForm(viewer))


@gm_action
def results(request: HttpRequest, action: Action) -> None:
    form = valid(ResultsForm(action, request.POST))
    casino.enter_results(action, form.results())
