"""A fight as one viewer sees it, cached, for the fight's page, the TV and the top of a sheet."""

from dataclasses import dataclass

from campaigns.live.caching import cached
from campaigns.viewer import Viewer
from combat.models import Fight
from combat.queries import board, cards, loading
from combat.queries.board import Drawing, Token
from combat.queries.cards import Steps
from combat.queries.fight_state import FightState
from rulebook.clash import Side

READS = loading.READS


@dataclass(frozen=True)
class Scene:
    """It holds names and numbers, never a character, so a template cannot give away more than it does."""

    fight: Fight
    tokens: list[Token]
    steps: Steps
    map: Drawing | None

    @property
    def sides(self) -> dict[Side, list[Token]]:
        return {side: [token for token in self.tokens if token.side == side] for side in Side}


@cached(READS)
def scene(viewer: Viewer, fight_id: int) -> Scene:
    fight_state = FightState.shared(viewer, fight_id)
    fight = fight_state.fight
    clashes = []
    if fight.running:
        clashes = fight_state.clashes()
    drawing = None
    if fight.has_map:
        drawing = board.drawing(fight_state, clashes)
    return Scene(
        fight=fight,
        tokens=[board.token(fight_state, fighter) for fighter in fight_state.fighters.values()],
        steps=cards.steps(fight_state, clashes),
        map=drawing,
    )


@cached(READS)
def own_steps(viewer: Viewer, fight_id: int) -> Steps:
    """What a player can answer now."""
    fight_state = FightState.shared(viewer, fight_id)
    return cards.steps(fight_state, fight_state.clashes(own_only=True)).mine()
