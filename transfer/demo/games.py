"""The demo's bout and blackjack table."""

from campaigns.log.action import acting
from campaigns.models import Member
from characters.models import Character
from cities.actions import casino
from combat.actions import bets, bouts
from combat.models import Bout
from combat.queries.bout_state import BoutState
from rulebook.clash import Side
from transfer.demo.cast import named


def add_games(gm: Member) -> None:
    with acting(gm) as action:
        nobody_picked: dict[Side, list[Character]] = {side: [] for side in Side}
        bout = bouts.make_card(action, nobody_picked, Bout.Kind.SKIN, size=1, wagered=1, venue="The Sand Ring")
        bets.place(action, BoutState(action, bout), named(gm, Character, "Jane"), Side.FOES, 10)
    with acting(gm) as action:
        casino.open_table(action, "The Lucky Eel")
