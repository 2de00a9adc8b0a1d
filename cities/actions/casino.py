"""Blackjack against the automatic dealer. A stake leaves the purse when it is placed."""

from collections.abc import Mapping, Sequence

from campaigns.log.action import EVERYONE, Action
from campaigns.log.facts import Fact, Happened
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


def open_table(action: Action, venue: str) -> CardTable:
    name = "Blackjack"
    if venue:
        name += f" at {venue}"
    table = CardTable.objects.create(campaign=action.campaign, name=name)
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
    if not character.in_play:
        raise RuleError(f"{character} is not in play.")
    if table.playing:
        raise RuleError("Wait for this round to end.")
    if not amount:
        _leave(action, table, character)
        return
    if amount > HIGHEST_STAKE:
        raise RuleError(f"The table takes at most {action.coins(HIGHEST_STAKE)}.", "amount")
    character.require_may_act(action)
    hand = _staked_hand(table, character) or _take_a_seat(action, table, character)
    purses.change(action, character, hand.stake - amount)
    hand.stake = amount
    hand.save()
    _tell(action, table, f"{character.public_name} stakes {action.coins(amount)}.", character)


def _staked_hand(table: CardTable, character: Character) -> Hand | None:
    return table.hands.filter(character=character, net=None).first()


def _take_a_seat(action: Action, table: CardTable, character: Character) -> Hand:
    """An unsaved hand, with nothing staked on it yet."""
    taken = list(table.hands.filter(net=None).values_list("seat", flat=True))
    if len(taken) >= MOST_SEATS:
        raise RuleError(f"The table seats {MOST_SEATS}.", "amount")
    return Hand(campaign=action.campaign, table=table, character=character, seat=max(taken, default=0) + 1, stake=0)


def _leave(action: Action, table: CardTable, character: Character) -> None:
    hand = _staked_hand(table, character)
    if not hand:
        raise RuleError("Stake at least 1 bronze.", "amount")
    purses.change(action, character, hand.stake)
    hand.delete()
    _tell(action, table, f"{character.public_name} leaves the table.", character)


def deal(action: Action, table: CardTable, step: int) -> None:
    """The GM may call for the deal, and so may any player who has staked."""
    _require_step(table, step)
    hands = list(table.hands.filter(net=None).select_related("character"))
    if not (action.is_gm or any(hand.is_played_by(action) for hand in hands)):
        raise RuleError("Stake first.")
    if table.playing:
        raise RuleError("The cards are already dealt.")
    if not hands:
        raise RuleError("Nobody has staked yet.")
    table.hands.exclude(net=None).delete()
    if len(table.shoe) < blackjack.RESHUFFLE_UNDER:
        table.shoe = blackjack.new_shoe()
    for hand in hands:
        hand.cards = [_draw(action, table), _draw(action, table)]
        hand.done = blackjack.is_natural(hand.cards)
        hand.save()
    table.dealer = [_draw(action, table)]
    table.hole_card = _draw(action, table)
    table.playing = True
    _tell(action, table, f"The cards are dealt. The dealer shows {table.dealer[0]}.")
    if blackjack.is_natural([*table.dealer, table.hole_card]):  # The dealer checks before anyone plays.
        table.hands.update(done=True)
    _end_step(action, table)


def play(action: Action, table: CardTable, step: int, move: Move) -> None:
    """Play the hand whose turn it is."""
    _require_step(table, step)
    hand = table.hands.filter(done=False).first()
    if not (table.playing and hand and hand.is_played_by(action)):
        raise RuleError("It is not your turn.")
    if move not in hand.moves:
        raise RuleError(f"This hand cannot {move}.")
    character = hand.character
    hands = [hand]
    if move in (Move.DOUBLE, Move.SPLIT):
        purses.change(action, character, -hand.stake)
    if move is Move.SPLIT:
        hands.append(_split_off(hand))
    if move is Move.DOUBLE:
        hand.stake *= 2
        hand.doubled = True
    for played in hands:
        if move is not Move.STAND:
            played.cards.append(_draw(action, table))
        played.done = move in (Move.STAND, Move.DOUBLE) or blackjack.total(played.cards) >= 21
        played.save()
    shown = " and ".join(_in_words(played.cards) for played in hands)
    _tell(action, table, f"{character.public_name} {move}s: {shown}.", character)
    _end_step(action, table)


def _split_off(hand: Hand) -> Hand:
    """A second hand, which takes one of this hand's two cards. Neither is saved."""
    hand.split = True
    return Hand(
        campaign_id=hand.campaign_id,
        table=hand.table,
        character=hand.character,
        seat=hand.seat,
        stake=hand.stake,
        cards=[hand.cards.pop()],
        split=True,
    )


def _require_step(table: CardTable, step: int) -> None:
    """A deal or a move names the step that it answers, so that the GM and a player cannot both answer it."""
    if step != table.step:
        raise RuleError("The game has already moved on.")


def _end_step(action: Action, table: CardTable) -> None:
    """Once every hand is done, the dealer plays and the round is settled."""
    hands = list(table.hands.all())
    if all(hand.done for hand in hands):
        _play_the_dealer(action, table, hands)
        for hand in hands:
            _settle(action, table, hand)
    table.step += 1
    table.save()


def _play_the_dealer(action: Action, table: CardTable, hands: list[Hand]) -> None:
    table.dealer.append(table.hole_card)
    table.hole_card = ""
    table.playing = False
    is_contested = any(
        blackjack.total(hand.cards) <= 21 and not blackjack.is_natural(hand.cards, hand.split) for hand in hands
    )
    while is_contested and blackjack.dealer_draws(table.dealer):
        table.dealer.append(_draw(action, table))
    _tell(action, table, f"The dealer has {_in_words(table.dealer)}.")


def _settle(action: Action, table: CardTable, hand: Hand) -> None:
    character = hand.character  # Loaded afresh for each hand, since a split has two.
    net = blackjack.net(hand.cards, table.dealer, hand.stake, hand.split, action.house)
    hand.net = net
    hand.save(update_fields=["net"])
    purses.change(action, character, min(hand.stake + net, MOST_BRONZE - character.purse))
    if net > 0:
        result = f"wins {action.coins(net)}"
    elif net < 0:
        result = f"loses {action.coins(-net)}"
    else:
        result = "draws"
    facts = [purses.fact(Happened.BET, character, net)]
    _tell(action, table, f"{character.public_name} {result}.", character, facts=facts)


def _draw(action: Action, table: CardTable) -> str:
    if not table.shoe:
        table.shoe = blackjack.new_shoe()
    return str(table.shoe.pop(pick(action.die, len(table.shoe))))


def _in_words(cards: list[str]) -> str:
    total = blackjack.total(cards)
    if total > 21:
        return f"{' '.join(cards)} ({total}, bust)"
    return f"{' '.join(cards)} ({total})"


def _tell(
    action: Action, table: CardTable, text: str, *about: Character, kind: str = "cards", facts: Sequence[Fact] = ()
) -> None:
    action.tell(kind, text, EVERYONE, about=[table, *about], facts=facts)


def enter_results(action: Action, results: Mapping[Character, int]) -> None:
    """For a game played with real cards: each player's net gain or loss."""
    if not results:
        raise RuleError("Type at least one result.")
    for character, net in results.items():
        bet = purses.fact(Happened.BET, character, net)
        if net > 0:
            purses.move(action, None, character, net, "at the casino", bet)
        else:
            purses.move(action, character, None, -net, "at the casino", bet)
