"""How a real fight keeps what the engine decides: in rows, and in the log."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from campaigns.log.action import Action
from combat.actions import blows, roster
from combat.actions.placing import put
from combat.actions.telling import say
from combat.models import Blow, Engagement, Fighter, Hit
from combat.queries.attacks import Aim
from combat.queries.fight_state import FightState
from rulebook.battle.clashes import Pairs
from rulebook.battle.keeping import Strike
from rulebook.hexes import Hex
from rulebook.melee import Contest
from rulebook.pyramid import Spot


@dataclass(frozen=True)
class RowRecorder:
    """A `rulebook.battle.keeping.Recorder`."""

    action: Action
    field: FightState

    def save(self, changed: Fighter | Engagement, *names: str) -> None:
        changed.save(update_fields=names)

    def say(self, sentence: str, *parts: object) -> None:
        say(self.action, self.field, sentence, *parts)

    def put(self, fighter: Fighter, there: Hex) -> None:
        put(self.action, self.field, fighter, there)

    def add_link(self, attacker: Fighter, defender: Fighter, distance: int) -> None:
        engagement = Engagement.objects.create(
            campaign=self.action.campaign,
            fight=self.field.fight,
            attacker=attacker,
            defender=defender,
            distance=distance,
        )
        self.field.engagements.append(engagement)

    def release(self, fighter: Fighter) -> None:
        roster.release(self.field, fighter)

    def land(self, strike: Strike[Fighter], spot: Spot | None) -> None:
        blows.land(self.action, self.field, strike.striker, Aim(strike.victim, spot), strike.damage)

    def offer_hit(self, chooser: Fighter, strikes: Sequence[Strike[Fighter]]) -> None:
        campaign = self.action.campaign
        hit = Hit.objects.create(campaign=campaign, fight=self.field.fight, chooser=chooser)
        for striker, victim, damage in strikes:
            terms = [asdict(term) for term in damage.terms]
            Blow.objects.create(campaign=campaign, hit=hit, striker=striker, victim=victim, terms=terms)

    def spend_conditions(self, contest: Contest, at_stake: Pairs) -> None:
        blows.spend_conditions(self.action, self.field, contest, at_stake)
