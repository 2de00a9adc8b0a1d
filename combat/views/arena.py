"""Bouts and bets."""

from django.http import HttpRequest, HttpResponse

from campaigns.log import queries as log_queries
from campaigns.log.action import Action
from campaigns.models import Line
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.forms.belongings import AmountForm
from characters.models import Character
from characters.queries.lookups import in_play
from combat.actions import bets, bouts
from combat.forms.arena import BetForm, CardForm, RunForm, WinnerForm
from combat.queries import lookups
from combat.queries.billing import billing
from rulebook.clash import Side

LOG_LINES = 40


@member_page
def bout(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    bout_state = lookups.bout(viewer, pk)
    return page(
        request,
        viewer,
        "combat/bout.html",
        bout=bout_state.bout,
        billing=billing(bout_state),
        bettors=Character.objects.open_to(viewer).party().living(),
        log=log_queries.latest(Line.objects.seen_by(viewer.member).about(bout_state.bout), LOG_LINES),
    )


@gm_page
def card_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = CardForm(viewer, asked(request, kind="skin", size=1, wagered=1), query=request.GET)
    return page(request, viewer, "combat/card.html", form=form)


@gm_action
def make_card(request: HttpRequest, action: Action) -> str:
    data = valid(CardForm(action, request.POST)).cleaned_data
    made = bouts.make_card(
        action,
        picked={Side.PARTY: data["first"], Side.FOES: data["second"]},
        kind=data["kind"],
        size=data["size"] or 1,
        wagered=data["wagered"] or 1,
        venue=data["venue"],
        in_secret=data["prepare"],
    )
    return action.url("bout", made.pk)


@gm_action
def open_bets(request: HttpRequest, action: Action, pk: int) -> None:
    bouts.open_bets(action, lookups.bout(action, pk))


@gm_action
def price_again(request: HttpRequest, action: Action, pk: int) -> None:
    bouts.price_again(action, lookups.bout(action, pk))


@member_action
def bet(request: HttpRequest, action: Action, pk: int, bettor: int) -> None:
    bout_state = lookups.bout(action, pk)
    character = in_play(action, bettor)
    data = valid(BetForm(action, request.POST)).cleaned_data
    bets.place(action, bout_state, character, data["side"], data["amount"])


@gm_action
def cap(request: HttpRequest, action: Action, pk: int) -> None:
    capped = lookups.bout(action, pk).bout
    bets.set_highest_stake(action, capped, valid(AmountForm(action, request.POST)).cleaned_data["amount"])


@gm_action
def run(request: HttpRequest, action: Action, pk: int, blows: int) -> str | None:
    bout_state = lookups.bout(action, pk)
    data = valid(RunForm(action, request.POST)).cleaned_data
    bouts.run(action, bout_state, blows, to_the_end=data["all"], typed=(data["real_dice"], data["rival_dice"]))
    if bout_state.bout.fight_id:
        return action.url("fight", bout_state.bout.fight_id)
    return None


@gm_action
def settle(request: HttpRequest, action: Action, pk: int) -> str | None:
    """The GM names the winner, or cancels."""
    bout_state = lookups.bout(action, pk)
    bouts.call_result(action, bout_state, valid(WinnerForm(action, request.POST)).cleaned_data["winner"])
    if bout_state.bout.is_secret:  # It was discarded, and its page with it.
        return action.url("games")
    return None
