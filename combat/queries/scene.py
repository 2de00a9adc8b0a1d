"""A fight as one viewer sees it, cached, for the fight's page, the TV and the top of a sheet."""

from dataclasses import dataclass

from campaigns.live.caching import cached
from campaigns.viewer import Viewer
from combat.models import Fight
from combat.queries import board, cards, drawing, loading, orders, squads
from combat.queries.board import Selection, Token
from combat.queries.cards import Steps
from combat.queries.drawing import Drawing
from combat.queries.fight_state import FightState
from combat.queries.orders import SquadSelection
from combat.queries.squads import SquadTokens
from rulebook.clash import Side

READS = loading.READS


@dataclass(frozen=True)
class Scene:
    """It holds names and numbers, never a character, so a template cannot give away more than it does."""

    fight: Fight
    tokens: list[Token]
    squads: list[SquadTokens]
    npcs_to_play: dict[Side, int]
    """How many the GM can send in now, for each side that has any. The foes come first."""
    steps: Steps
    map: Drawing | None
    foes_have_players: bool
    why_decided: str
    """Empty while both sides can fight on."""

    @property
    def sides(self) -> dict[Side, list[Token]]:
        return {side: [token for token in self.tokens if token.side == side] for side in Side}

    def squad_of(self, token: Token) -> SquadTokens | None:
        return next((squad for squad in self.squads if token.pk in squad.member_ids), None)


@cached(READS)
def scene(viewer: Viewer, fight_id: int) -> Scene:
    fight_state = FightState.shared(viewer, fight_id)
    fight = fight_state.fight
    clashes = []
    if fight.running:
        clashes = fight_state.clashes()
    terrain = loading.known_terrain(viewer, fight_id)
    tokens = [
        board.token(fight_state, fighter, terrain.surface_at(fighter.hex)) for fighter in fight_state.fighters.values()
    ]
    squad_tokens = squads.as_tokens(fight_state, tokens)
    to_play = {side: orders.npcs_to_play(fight_state, side) for side in (Side.FOES, Side.PARTY)}
    hex_map = None
    if fight.has_map:
        hex_map = drawing.drawing(fight_state, clashes, tokens, squad_tokens)
    return Scene(
        fight=fight,
        tokens=tokens,
        squads=squad_tokens,
        npcs_to_play={side: len(npcs) for side, npcs in to_play.items() if npcs},
        steps=cards.steps(fight_state, clashes),
        map=hex_map,
        foes_have_players=any(
            fight_state.shown(foe) and fight_state.combatant(foe).is_players for foe in fight_state.on(Side.FOES)
        ),
        why_decided=_why_decided(fight_state),
    )


def _why_decided(fight_state: FightState) -> str:
    if fight_state.loser():
        return "The bout is decided. Ending the fight settles the bets."
    if all(fight_state.stats(foe).why_cannot_act for foe in fight_state.on(Side.FOES)):
        return "No foe is standing."
    if all(fight_state.stats(friend).why_cannot_act for friend in fight_state.on(Side.PARTY)):
        return "Nobody on the party's side is standing."
    return ""


@cached(READS)
def selection(viewer: Viewer, fight_id: int, asked: int | None) -> Selection | None:
    """Of the fighter asked for, if the viewer runs them. Otherwise a player gets their first, and the GM nobody."""
    fight_state = FightState.shared(viewer, fight_id)
    own = [fighter for fighter in fight_state.fighters.values() if fight_state.runs(fighter)]
    for fighter in own:
        if fighter.pk == asked:
            return board.selection(fight_state, fighter)
    if own and not viewer.is_gm:
        return board.selection(fight_state, own[0])
    return None


@cached(READS)
def squad_selection(viewer: Viewer, fight_id: int, member_id: int) -> SquadSelection | None:
    """Of that fighter's squad, if the viewer commands it."""
    fight_state = FightState.shared(viewer, fight_id)
    if squad := squads.squad_of(fight_state, member_id):
        return orders.selection(fight_state, squad)
    return None


@cached(READS)
def own_steps(viewer: Viewer, fight_id: int) -> Steps:
    """What a player can answer now."""
    fight_state = FightState.shared(viewer, fight_id)
    return cards.steps(fight_state, fight_state.clashes(own_only=True)).mine()
