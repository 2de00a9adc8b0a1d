"""Roll all: the rest of a round in one action, with whatever figures the GM has typed on its cards."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.log.action import GM, Action
from combat.actions import blows, clashes, morale, shots
from combat.models import Blow, Fighter, Hit
from combat.queries import attacks
from combat.queries.fight_state import Clash, FightState
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.retainers import MORALE_DICE


@dataclass(frozen=True)
class Figures:
    """What is typed on one card."""

    real_dice: int | None = None
    rival_dice: int | None = None
    set_damage: int | None = None


class TypedFigures:
    """The figures of all the cards, by names such as "clash-7". Each total is kept for its own fighter's roll."""

    def __init__(self, fight_state: FightState, cards: Mapping[str, Figures]) -> None:
        self.damage = {card: figures.set_damage for card, figures in cards.items()}
        self.dice: dict[tuple[str, Fighter], int] = {}
        if not cards:
            return
        rolls = _rolls_on_cards(fight_state)
        for card, figures in cards.items():
            if card not in rolls:
                raise RuleError("A card that you typed on has been settled meanwhile. Look again, then tap again.")
            for (roller, pool), total in zip(rolls[card], (figures.real_dice, figures.rival_dice), strict=False):
                if total is None:
                    continue
                if not pool.lowest <= total <= pool.highest:
                    raise RuleError(f"{roller}'s {pool} can show {pool.lowest} to {pool.highest}, not {total}.")
                self.dice[card, roller] = total

    def take(self, roller: Fighter, *cards: str) -> int | None:
        for card in cards:
            if (card, roller) in self.dice:
                return self.dice.pop((card, roller))
        return None


def _rolls_on_cards(fight_state: FightState) -> dict[str, list[tuple[Fighter, Pool]]]:
    """Every card that waits, with who rolls which dice for it."""

    def with_their_dice(rollers: list[Fighter]) -> list[tuple[Fighter, Pool]]:
        return [(roller, fight_state.combatant(roller).ability.rank.pool) for roller in rollers]

    rolls: dict[str, list[tuple[Fighter, Pool]]] = {f"hit-{hit.pk}": [] for hit in fight_state.hits()}
    for fighter in _wavering(fight_state):
        rolls[f"morale-{fighter.pk}"] = [(fighter, MORALE_DICE)]
    for shot in fight_state.shots():
        rolls[f"shot-{shot.pk}"] = with_their_dice([fight_state.fighters[shot.target_id]])
    for clash in fight_state.clashes():
        if not clash.done:
            rolls[f"clash-{clash.hub.pk}"] = with_their_dice(attacks.rollers(fight_state, clash))
    return rolls


def _wavering(fight_state: FightState) -> list[Fighter]:
    return [fighter for fighter in fight_state.fighters.values() if fight_state.why_check_morale(fighter)]


def resolve_all(action: Action, fight_state: FightState, cards: Mapping[str, Figures]) -> None:
    typed = TypedFigures(fight_state, cards)
    lines_before = len(action.lines)
    while _resolve_next(action, fight_state, typed):
        pass
    if len(action.lines) == lines_before:
        raise RuleError("Nothing is left to roll in this round.")
    for (_, roller), total in typed.dice.items():
        text = f"The {total} typed for {roller} is not used: by then, that roll was not theirs to make."
        action.tell("blow", text, GM, about=[fight_state.fight])


def _resolve_next(action: Action, fight_state: FightState, typed: TypedFigures) -> bool:
    """Settle the first card that waits, which may bring new ones. False if there is none."""
    if hits := list(fight_state.hits().items()):
        hit, choices = hits[0]
        blows.place(action, fight_state, _best_blow(fight_state, hit, choices), typed.damage.get(f"hit-{hit.pk}"))
    elif wavering := _wavering(fight_state):
        retainer = wavering[0]
        morale.check(action, fight_state, retainer, typed.take(retainer, f"morale-{retainer.pk}"))
    elif waiting_shots := fight_state.shots():
        shot = waiting_shots[0]
        shots.defend(action, fight_state, shot, typed.take(fight_state.fighters[shot.target_id], f"shot-{shot.pk}"))
    elif clash := fight_state.unrolled_clash():
        clashes.roll(action, fight_state, clash, _dice_for(fight_state, clash, typed))
    else:
        return False
    return True


def _dice_for(fight_state: FightState, clash: Clash, typed: TypedFigures) -> blows.Typed:
    cards = [f"clash-{clash.hub.pk}"]
    if len(clash.around) == 1:  # A hub's clash that has shrunk to a pair may be listed under the other of the two.
        cards.append(f"clash-{clash.around[0].pk}")
    roller, *rivals = attacks.rollers(fight_state, clash)
    if rivals:
        return typed.take(roller, *cards), typed.take(rivals[0], *cards)
    return typed.take(roller, *cards), None


def _best_blow(fight_state: FightState, hit: Hit, choices: list[Blow]) -> Blow:
    """A hit goes to the foe nearest to falling, or the friend farthest from it."""
    chooser = fight_state.chooser(hit)
    if chooser and chooser.side == fight_state.fighters[choices[0].victim_id].side:
        return max(choices, key=lambda blow: _endurance(fight_state, blow))
    return min(choices, key=lambda blow: _endurance(fight_state, blow))


def _endurance(fight_state: FightState, blow: Blow) -> int:
    """The damage that the victim could still take after this blow."""
    body = fight_state.stats(fight_state.fighters[blow.victim_id]).body
    return body.damage_until(body.max_injuries) - blow.damage.value
