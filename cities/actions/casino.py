"""Blackjack against the automatic dealer. A stake leaves the purse when it is placed."""

from collections.abc import Mapping

from campaigns.log.action import EVERYONE, Action
from characters.actions import purses
from characters.models import Character
from cities.models import CardTable, Hand
from cities.models.casino import Move
from rulebook import blackjack
from rulebook.dice import pick
from rulebook.errors import RuleError
from rulebook.money import MOST_BRONZE

MOST_SEATS = 8
HIGHEST_STAKE = MOST_BRONZE // 100


def _tell(action: Action, table: CardTable, text: str, *about: Character, kind: str = "cards") -> None:
    action.tell(kind, text, EVERYONE, about=[table, *about])


def open_table(action: Action, venue: str) -> CardTable:
    table = CardTable.objects.create(campaign=action.campaign, name="Blackjack" + (f" at {venue}" if venue else ""))
    _tell(action, table, f"{table} is open for stakes.", kind="casino")
    return table


def close_table(action: Action, table: CardTable) -> None:
    """Stakes that were not played go back."""
    if table.playing and table.hands.filter(done=False).exists():
        raise RuleError("Finish the round first. You can stand for anyone who is away.")
    for hand in table.hands.filter(net=None):
        purses.change(action, hand.character, hand.stake)
    _tell(action, table, f"{table} closes.")
    table.delete()


def stake(action: Action, table: CardTable, character: Character, amount: int) -> None:
    """Sit in on the next round. A second stake replaces the first, and 0 leaves the table."""
    if table.playing:
        raise RuleError("Wait for this round to end.")
    if amount > HIGHEST_STAKE:
        raise RuleError(f"The table takes at most {action.coins(HIGHEST_STAKE)}.", "amount")
    if amount:
        character.require_may_act(action)
    seats = list(table.hands.filter(net=None))
    hand = next((seated for seated in seats if seated.character_id == character.pk), None)
    if not hand and (not amount or len(seats) >= MOST_SEATS):
        raise RuleError(f"The table seats {MOST_SEATS}." if amount else "Stake at least 1 bronze.", "amount")
    seat = max((seated.seat for seated in seats), default=0) + 1
    hand = hand or Hand(campaign=action.campaign, table=table, character=character, seat=seat, stake=0)
    purses.change(action, character, hand.stake - amount)
    hand.stake = amount
    if amount:
        hand.save()
    else:
        hand.delete()
    _tell(
        action,
        table,
        f"{character.public_name} {f'stakes {action.coins(amount)}' if amount else 'leaves the table'}.",
        character,
    )


def _draw(action: Action, table: CardTable) -> str:
    table.shoe = table.shoe or blackjack.new_shoe()
    return str(table.shoe.pop(pick(action.die, len(table.shoe))))


def deal(action: Action, table: CardTable) -> None:
    hands = list(table.hands.filter(net=None))
    if table.playing or not hands:
        raise RuleError("The cards are already dealt." if table.playing else "Nobody has staked yet.")
    table.hands.exclude(net=None).delete()
    if len(table.shoe) < blackjack.RESHUFFLE_UNDER:
        table.shoe = blackjack.new_shoe()
    for hand in hands:
        hand.cards = [_draw(action, table), _draw(action, table)]
        hand.done = blackjack.is_natural(hand.cards)
        hand.save()
    table.dealer, table.hole_card, table.playing = [_draw(action, table)], _draw(action, table), True
    _tell(action, table, f"The cards are dealt. The dealer shows {table.dealer[0]}.")
    if blackjack.is_natural([*table.dealer, table.hole_card]):  # The dealer checks before anyone plays.
        table.hands.update(done=True)
    _go_on(action, table)


def play(action: Action, table: CardTable, hand: Hand, move: Move) -> None:
    if move not in hand.moves:
        raise RuleError(f"This hand cannot {move}.")
    character, hands = hand.character, [hand]
    if move in (Move.DOUBLE, Move.SPLIT):
        purses.change(action, character, -hand.stake)
    if move is Move.SPLIT:
        hand.split = True
        hands.append(
            Hand(
                campaign=action.campaign,
                table=table,
                character=character,
                seat=hand.seat,
                stake=hand.stake,
                cards=[hand.cards.pop()],
                split=True,
            )
        )
    if move is Move.DOUBLE:
        hand.stake, hand.doubled = hand.stake * 2, True
    for played in hands:
        if move is not Move.STAND:
            played.cards.append(_draw(action, table))
        played.done = move in (Move.STAND, Move.DOUBLE) or blackjack.total(played.cards) >= 21
        played.save()
    shown = " and ".join(_shown(played.cards) for played in hands)
    _tell(action, table, f"{character.public_name} {move}s: {shown}.", character)
    _go_on(action, table)


def _shown(cards: list[str]) -> str:
    total = blackjack.total(cards)
    return f"{' '.join(cards)} ({total}{', bust' if total > 21 else ''})"


def _go_on(action: Action, table: CardTable) -> None:
    """Once every hand is done, the dealer plays and the round is settled."""
    hands = list(table.hands.all())
    if all(hand.done for hand in hands):
        table.dealer, table.hole_card, table.playing = [*table.dealer, table.hole_card], "", False
        contested = any(
            blackjack.total(hand.cards) <= 21 and not blackjack.is_natural(hand.cards, hand.split) for hand in hands
        )
        while contested and blackjack.dealer_draws(table.dealer):
            table.dealer.append(_draw(action, table))
        _tell(action, table, f"The dealer has {_shown(table.dealer)}.")
        for hand in hands:
            character = hand.character  # Loaded afresh for each hand, since a split has two.
            hand.net = net = blackjack.net(hand.cards, table.dealer, hand.stake, hand.split, action.house)
            hand.save(update_fields=["net"])
            purses.change(action, character, min(hand.stake + net, MOST_BRONZE - character.purse))
            result = f"{'wins' if net > 0 else 'loses'} {action.coins(abs(net))}" if net else "draws"
            _tell(action, table, f"{character.public_name} {result}.", character)
    table.step += 1
    table.save()


def enter_results(action: Action, results: Mapping[Character, int]) -> None:
    """For a game played with real cards: each player's net gain or loss."""
    if not results:
        raise RuleError("Type at least one result.")
    for character, net in results.items():
        payer, payee = (None, character) if net > 0 else (character, None)
        purses.move(action, payer, payee, abs(net), "at the casino")
