"""Making bouts, and playing blackjack with a rigged shoe."""

from cities.models import CardTable
from combat.models import Bout


def card(cast, first, second, kind="skin", **values):
    cast.gm.do("make_card", kind=kind, first=first, second=second, **values)
    return cast.all(Bout).first()


def play(someone, *moves):
    for move in moves:
        at = someone.cast.all(CardTable).get()
        told = someone.do("deal", at, at.step) if move == "deal" else someone.do("play_hand", at, at.step, move=move)
    return told


def rig(monkeypatch, ranks):
    cards = iter(ranks.split())
    monkeypatch.setattr("cities.actions.casino._draw", lambda action, cast: next(cards) + "♣")
