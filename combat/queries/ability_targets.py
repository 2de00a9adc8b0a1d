"""Those whom an ability may be used on, as one viewer sees them."""

from dataclasses import dataclass
from fractions import Fraction

from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character
from combat.models import Fighter
from combat.queries.stats import crest_in_fight
from rulebook.health import State


@dataclass(frozen=True)
class ShownTarget:
    pk: int
    name: str
    crest: Crest
    unconscious: bool
    hidden: bool
    odds: Fraction | None

    @property
    def marks(self) -> list[str]:
        return [word for word, holds in (("unconscious", self.unconscious), ("hidden", self.hidden)) if holds]


def shown(viewer: Viewer, target: Character, fighter: Fighter | None, odds: Fraction | None) -> ShownTarget:
    """`fighter` is the target, if they are in the user's fight. Elsewhere players are not told how an NPC is."""
    crest = target.crest_for(viewer)
    hidden = target.hidden
    if fighter:
        crest = crest_in_fight(fighter, crest)
        hidden = fighter.hidden
    knows_their_state = viewer.is_gm or target.is_players or fighter is not None
    return ShownTarget(
        pk=target.pk,
        name=target.name_for(viewer),
        crest=crest,
        unconscious=knows_their_state and target.state is State.UNCONSCIOUS,
        hidden=viewer.is_gm and hidden,
        odds=odds,
    )
