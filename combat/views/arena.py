"""Bouts and bets."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import reading
from campaigns.access import gm_action, gm_page, member_action, member_page
from campaigns.action import Action
from campaigns.fields import asked
from campaigns.models import Line
from campaigns.replies import page, valid
from campaigns.viewer import Viewer
from characters.forms.belongings import AmountForm
from characters.models import Character
from characters.views import lookups
from combat.actions import bets, bouts
from combat.forms import AttackForm, BetForm, CardForm, WinnerForm
from combat.models import Bout
from combat.ring import Ring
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


def _ring(viewer: Viewer, pk: int) -> Ring:
    return Ring(viewer, get_object_or_404(Bout, campaign=viewer.campaign, pk=pk))


def _billing(ring: Ring, side: Side) -> list[Billing]:
    viewer = ring.viewer
    return [
        Billing(
            corner.character.name_for(viewer),
            one.arms.name,
            number.value,
            *((number, corner.character.body(ring.house)) if viewer.is_gm else (None, None)),
        )
        for corner, one, number in zip(ring.on(side), ring.sides()[side], ring.numbers(side), strict=True)
    ]


@member_page
def bout(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    ring = _ring(viewer, pk)
    shown, silver = ring.bout, viewer.house.bronze_per_silver
    chance = ring.true_chance() if viewer.is_gm and shown.is_live and ring.is_whole else None
    odds = {Side.PARTY: chance.of_the_first, Side.FOES: 1 - chance.of_the_first} if chance else {}
    corners = [
        {
            "side": side.value,
            "names": ring.names(side),
            "fighters": _billing(ring, side),
            "number": ring.number(side),
            "payouts": [
                (stake, ring.profit(side, stake))
                for stake in dict.fromkeys((min(silver, shown.highest_stake), shown.highest_stake))
            ],
            "chance": odds.get(side),
        }
        for side in (Side if ring.is_whole else ())
    ]
    return page(
        request,
        viewer,
        "combat/bout.html",
        bout=shown,
        corners=corners,
        simulated=chance and chance.bouts_simulated,
        is_a_fight=ring.has_players,
        bettors=Character.objects.open_to(viewer).party().living(),
        bets=[
            (bet.character.public_name, ring.names(Side(bet.side)), bet.stake, bet.profit, bet.returned)
            for bet in shown.bets.select_related("character")
        ],
        log=reading.latest(Line.objects.seen_by(viewer.member).about(shown), LOG_LINES),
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
    return action.url(
        "bout", bouts.make_card(action, picked, data["kind"], data["size"] or 1, data["wagered"] or 1, data["venue"]).pk
    )


@member_action
def bet(request: HttpRequest, action: Action, pk: int, bettor: int) -> None:
    ring, character = _ring(action, pk), lookups.in_play(action, bettor)
    data = valid(BetForm(action, request.POST)).cleaned_data
    bets.place(action, ring, character, data["side"], data["amount"])


@gm_action
def cap(request: HttpRequest, action: Action, pk: int) -> None:
    shown = _ring(action, pk).bout
    bets.set_highest_stake(action, shown, valid(AmountForm(action, request.POST)).cleaned_data["amount"])


@gm_action
def run(request: HttpRequest, action: Action, pk: int, blows: int) -> str | None:
    ring = _ring(action, pk)
    if ring.bout.blows != blows:
        raise RuleError("That blow has already been struck.")
    data = valid(AttackForm(action, request.POST)).cleaned_data
    bouts.run(action, ring, "all" in request.POST, (data["real_dice"], data["rival_dice"]))
    return action.url("fight", ring.bout.fight_id) if ring.bout.fight_id else None


@gm_action
def settle(request: HttpRequest, action: Action, pk: int) -> None:
    """The GM names the winner, or cancels."""
    ring = _ring(action, pk)
    bouts.call_result(action, ring, valid(WinnerForm(action, request.POST)).cleaned_data["winner"])
