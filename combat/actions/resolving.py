"""Roll all: the rest of a round in one action, with whatever figures the GM has typed on its cards."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.log.action import GM, Action
from combat.actions import blows, clashes, morale, shots
from combat.models import Fighter
from combat.queries import attacks
from combat.queries.attacks import Aim
from combat.queries.fight_state import Clash, FightState
from rulebook.battle import outcomes, rounds
from rulebook.battle.clashes import Grouping, work_out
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
    for fighter in fight_state.wavering():
        rolls[f"morale-{fighter.pk}"] = [(fighter, MORALE_DICE)]
    for shot in fight_state.shots():
        rolls[f"shot-{shot.pk}"] = with_their_dice([fight_state.fighters[shot.target_id]])
    for clash in fight_state.clashes():
        if not clash.done:
            rolls[f"clash-{clash.hub.pk}"] = with_their_dice(attacks.rollers(fight_state, clash))
    return rolls


def resolve_all(action: Action, fight_state: FightState, cards: Mapping[str, Figures]) -> None:
    typed = TypedFigures(fight_state, cards)
    lines_before = len(action.lines)
    rounds.resolve_all(fight_state, TableRoller(action, fight_state, typed))
    if len(action.lines) == lines_before:
        raise RuleError("Nothing is left to roll in this round.")
    for (_, roller), total in typed.dice.items():
        text = f"The {total} typed for {roller} is not used: by then, that roll was not theirs to make."
        action.tell("blow", text, GM, about=[fight_state.fight])


@dataclass(frozen=True)
class TableRoller:
    """A `rulebook.battle.keeping.Roller` that rolls in the open, as each card's own button would."""

    action: Action
    fight_state: FightState
    typed: TypedFigures

    def place_a_hit(self) -> bool:
        for hit, choices in self.fight_state.hits().items():
            blow = outcomes.best_blow(self.fight_state, self.fight_state.chooser(hit), choices)
            blows.place(self.action, self.fight_state, blow, self.typed.damage.get(f"hit-{hit.pk}"))
            return True
        return False

    def check_morale(self, fighter: Fighter) -> None:
        morale.check(self.action, self.fight_state, fighter, self.typed.take(fighter, f"morale-{fighter.pk}"))

    def shoot(self, shooter: Fighter, target: Fighter) -> None:
        shots.shoot(self.action, self.fight_state, shooter, str(Aim(target)), typed=None, sent={})

    def defend_a_shot(self) -> bool:
        for shot in self.fight_state.shots():
            target = self.fight_state.fighters[shot.target_id]
            shots.defend(self.action, self.fight_state, shot, self.typed.take(target, f"shot-{shot.pk}"))
            return True
        return False

    def roll_clash(self, group: Grouping[Fighter]) -> None:
        clash = work_out(self.fight_state, group)
        clashes.roll(self.action, self.fight_state, clash, _dice_for(self.fight_state, clash, self.typed))


def _dice_for(fight_state: FightState, clash: Clash, typed: TypedFigures) -> blows.Typed:
    cards = [f"clash-{clash.hub.pk}"]
    if len(clash.around) == 1:  # A hub's clash that has shrunk to a pair may be listed under the other of the two.
        cards.append(f"clash-{clash.around[0].pk}")
    roller, *rivals = attacks.rollers(fight_state, clash)
    if rivals:
        return typed.take(roller, *cards), typed.take(rivals[0], *cards)
    return typed.take(roller, *cards), None
