"""Bouts and bets."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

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
from characters.queries import lookups
from combat.actions import bets, bouts
from combat.forms.arena import BetForm, CardForm, WinnerForm
from combat.forms.fights import AttackForm
from combat.models import Bout
from combat.queries.bout_state import BoutState
from rulebook.arena import CombatNumber
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.health import Body

LOG_LINES = 40


@dataclass(frozen=True)
class Billing:
    """A fighter on the card. The working and the body are the GM's alone."""

    name: str
    weapon: str
    number: float
    working: CombatNumber | None
    body: Body | None


def _ring(viewer: Viewer, pk: int) -> BoutState:
    return BoutState(viewer, get_object_or_404(Bout.objects.seen_by(viewer), pk=pk))


def _billing(bout_state: BoutState, side: Side) -> list[Billing]:
    viewer = bout_state.viewer
    return [
        Billing(
            corner.character.name_for(viewer),
            bout_state.as_priced(corner).arms.name,
            number.value,
            *((number, corner.character.body(bout_state.house)) if viewer.is_gm else (None, None)),
        )
        for corner, number in zip(bout_state.on(side), bout_state.numbers(side), strict=True)
    ]


@member_page
def bout(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    bout_state = _ring(viewer, pk)
    shown, silver = bout_state.bout, viewer.house.bronze_per_silver
    is_being_fought = shown.stage == Bout.Stage.RUNNING and bout_state.has_players
    wants_chance = viewer.is_gm and bout_state.is_whole and not (shown.is_over or is_being_fought)
    chance = bout_state.true_chance() if wants_chance else None
    odds = {Side.PARTY: chance.of_the_first, Side.FOES: 1 - chance.of_the_first} if chance else {}
    corners = [
        {
            "side": side.value,
            "names": bout_state.names(side),
            "fighters": _billing(bout_state, side),
            "number": bout_state.number(side),
            "payouts": [
                (stake, bout_state.profit(side, stake))
                for stake in dict.fromkeys((min(silver, shown.highest_stake), shown.highest_stake))
            ],
            "chance": odds.get(side),
        }
        for side in (Side if bout_state.is_whole else ())
    ]
    return page(
        request,
        viewer,
        "combat/bout.html",
        bout=shown,
        corners=corners,
        chance=chance,
        is_endless=wants_chance and not chance,
        warnings=bout_state.warnings() if viewer.is_gm else [],
        is_a_fight=bout_state.has_players,
        bettors=Character.objects.open_to(viewer).party().living(),
        bets=[
            (bet.character.public_name, bout_state.names(Side(bet.side)), bet.stake, bet.profit, bet.returned)
            for bet in shown.bets.select_related("character")
        ],
        log=log_queries.latest(Line.objects.seen_by(viewer.member).about(shown), LOG_LINES),
    )


@gm_page
def card_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(
        request, viewer, "combat/card.html", form=CardForm(viewer, asked(request, kind="skin", size=1, wagered=1))
    )


@gm_action
def make_card(request: HttpRequest, action: Action) -> str:
    data = valid(CardForm(action, request.POST)).cleaned_data
    picked = {Side.PARTY: data["first"], Side.FOES: data["second"]}
    size, wagered = data["size"] or 1, data["wagered"] or 1
    made = bouts.make_card(action, picked, data["kind"], size, wagered, data["venue"], in_secret=data["prepare"])
    return action.url("bout", made.pk)


@gm_action
def open_bets(request: HttpRequest, action: Action, pk: int) -> None:
    bouts.open_bets(action, _ring(action, pk))


@gm_action
def price_again(request: HttpRequest, action: Action, pk: int) -> None:
    bouts.price_again(action, _ring(action, pk))


@member_action
def bet(request: HttpRequest, action: Action, pk: int, bettor: int) -> None:
    bout_state, character = _ring(action, pk), lookups.in_play(action, bettor)
    data = valid(BetForm(action, request.POST)).cleaned_data
    bets.place(action, bout_state, character, data["side"], data["amount"])


@gm_action
def cap(request: HttpRequest, action: Action, pk: int) -> None:
    shown = _ring(action, pk).bout
    bets.set_highest_stake(action, shown, valid(AmountForm(action, request.POST)).cleaned_data["amount"])


@gm_action
def run(request: HttpRequest, action: Action, pk: int, blows: int) -> str | None:
    bout_state = _ring(action, pk)
    if bout_state.bout.blows != blows:
        raise RuleError("That blow has already been struck.")
    data = valid(AttackForm(action, request.POST)).cleaned_data
    bouts.run(action, bout_state, "all" in request.POST, (data["real_dice"], data["rival_dice"]))
    return action.url("fight", bout_state.bout.fight_id) if bout_state.bout.fight_id else None


@gm_action
def settle(request: HttpRequest, action: Action, pk: int) -> str | None:
    """The GM names the winner, or cancels."""
    bout_state, winner = _ring(action, pk), valid(WinnerForm(action, request.POST)).cleaned_data["winner"]
    if not bout_state.bout.is_secret:
        bouts.call_result(action, bout_state, winner)
        return None
    if winner:
        raise RuleError("Open the bets first.")
    bouts.discard(action, bout_state.bout)
    return action.url("games")
