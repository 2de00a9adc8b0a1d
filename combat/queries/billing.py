"""A bout's card as one viewer sees it: its corners, their odds, and the bets."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from campaigns.viewer import Viewer
from characters.crests import Crest
from combat.models import Bout, Corner
from combat.queries.bout_state import BoutState
from rulebook.arena import CombatNumber
from rulebook.clash import Side
from rulebook.health import Body
from rulebook.true_chance import TrueChance


@dataclass(frozen=True)
class BilledFighter:
    """The working and the body are the GM's alone."""

    name: str
    crest: Crest
    weapon: str
    number: float
    working: CombatNumber | None = None
    body: Body | None = None


@dataclass(frozen=True)
class BilledCorner:
    side: Side
    names: str
    fighters: list[BilledFighter]
    number: float
    payouts: dict[int, int]
    """What a small stake and the highest would win."""
    priced_chance: float
    """The chance of winning at which those payouts would be fair."""
    chance: Fraction | float | None


@dataclass(frozen=True)
class PlacedBet:
    bettor: str
    crest: Crest
    on: str
    stake: int
    profit: int
    returned: int | None


@dataclass(frozen=True)
class Billing:
    corners: list[BilledCorner]
    bets: list[PlacedBet]
    is_a_fight: bool
    chance: TrueChance | None
    is_endless: bool
    warnings: list[str]
    passing_conditions: list[str]
    """These last four are the GM's alone."""


def billing(bout_state: BoutState) -> Billing:
    shows_chance = _shows_true_chance(bout_state)
    chance = None
    if shows_chance:
        chance = bout_state.true_chance()
    corners = []
    if bout_state.has_both_corners:
        corners = [_corner(bout_state, side, chance) for side in Side]
    warnings, passing_conditions = [], []
    if bout_state.viewer.is_gm:
        warnings = bout_state.warnings()
        passing_conditions = bout_state.passing_conditions()
    return Billing(
        corners=corners,
        bets=_bets(bout_state),
        is_a_fight=bout_state.has_players,
        chance=chance,
        is_endless=shows_chance and not chance,
        warnings=warnings,
        passing_conditions=passing_conditions,
    )


def matchups(viewer: Viewer, bouts: list[Bout]) -> dict[int, str]:
    """Who meets whom, like "Ox against Rat", by the bout's id. It takes one query."""
    names: dict[tuple[int, str], list[str]] = defaultdict(list)
    for corner in Corner.objects.filter(bout__in=bouts).select_related("character"):
        names[corner.bout_id, corner.side].append(corner.character.name_for(viewer))

    def team(bout: Bout, side: Side) -> str:
        return " and ".join(names[bout.pk, side]) or "nobody"

    return {bout.pk: f"{team(bout, Side.PARTY)} against {team(bout, Side.FOES)}" for bout in bouts}


def _shows_true_chance(bout_state: BoutState) -> bool:
    is_being_fought = bout_state.bout.stage == Bout.Stage.RUNNING and bout_state.has_players
    return bout_state.viewer.is_gm and bout_state.has_both_corners and not (bout_state.bout.is_over or is_being_fought)


def _corner(bout_state: BoutState, side: Side, chance: TrueChance | None) -> BilledCorner:
    highest_stake = bout_state.bout.highest_stake
    small_stake = min(bout_state.house.bronze_per_silver, highest_stake)
    own_chance = None
    if chance and side is Side.PARTY:
        own_chance = chance.of_the_first
    elif chance:
        own_chance = 1 - chance.of_the_first
    return BilledCorner(
        side=side,
        names=bout_state.names(side),
        fighters=_fighters(bout_state, side),
        number=bout_state.number(side),
        payouts={stake: bout_state.profit(side, stake) for stake in (small_stake, highest_stake)},
        priced_chance=bout_state.number(side) / (bout_state.number(side) + bout_state.number(side.other)),
        chance=own_chance,
    )


def _fighters(bout_state: BoutState, side: Side) -> list[BilledFighter]:
    billed = []
    for corner, number in zip(bout_state.on(side), bout_state.numbers(side), strict=True):
        name = corner.character.name_for(bout_state.viewer)
        crest = corner.character.crest_for(bout_state.viewer)
        weapon = bout_state.as_priced(corner).arms.name
        if bout_state.viewer.is_gm:
            body = corner.character.body(bout_state.house)
            billed.append(BilledFighter(name, crest, weapon, number.value, working=number, body=body))
        else:
            billed.append(BilledFighter(name, crest, weapon, number.value))
    return billed


def _bets(bout_state: BoutState) -> list[PlacedBet]:
    return [
        PlacedBet(
            bettor=bet.character.public_name,
            crest=bet.character.crest_for(bout_state.viewer),
            on=bout_state.names(Side(bet.side)),
            stake=bet.stake,
            profit=bet.profit,
            returned=bet.returned,
        )
        for bet in bout_state.bout.bets.select_related("character")
    ]
