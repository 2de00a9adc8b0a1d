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
from rulebook.errors import RuleError

LOG_LINES = 16


def _table(action: Action, pk: int, step: int | None = None) -> CardTable:
    table = get_object_or_404(CardTable, campaign=action.campaign, pk=pk)
    if step not in (None, table.step):
        raise RuleError("The game has already moved on.")
    return table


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
    return action.url(
        "card_table", casino.open_table(action, valid(VenueForm(action, request.POST)).cleaned_data["venue"]).pk
    )


@gm_action
def close_table(request: HttpRequest, action: Action, pk: int) -> str:
    casino.close_table(action, _table(action, pk))
    return action.url("games")


@member_action
def stake(request: HttpRequest, action: Action, pk: int, bettor: int) -> None:
    found, character = _table(action, pk), lookups.in_play(action, bettor)
    casino.stake(action, found, character, valid(AmountForm(action, request.POST)).cleaned_data["amount"])


@member_action
def deal(request: HttpRequest, action: Action, pk: int, step: int) -> None:
    found = _table(action, pk, step)
    if not (action.is_gm or found.hands.filter(character__player=action.member, net=None).exists()):
        raise RuleError("Stake first.")
    casino.deal(action, found)


@member_action
def play(request: HttpRequest, action: Action, pk: int, step: int) -> None:
    found = _table(action, pk, step)
    hand = found.hands.filter(done=False).first() if found.playing else None
    if not hand or not (action.is_gm or hand.character.player_id == action.member.pk):
        raise RuleError("It is not your turn.")
    casino.play(action, found, hand, valid(MoveForm(action, request.POST)).cleaned_data["move"])


@gm_page
def results_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "cities/results.html", form=ResultsForm(viewer))


@gm_action
def results(request: HttpRequest, action: Action) -> None:
    casino.enter_results(action, valid(ResultsForm(action, request.POST)).results())
