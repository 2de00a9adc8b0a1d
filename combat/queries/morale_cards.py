"""The morale checks that wait, as cards for whoever runs those retainers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from characters.crests import Crest
from combat.queries import squads
from combat.queries.fight_state import FightState
from rulebook.retainers import MORALE_DICE


@dataclass(frozen=True)
class MoraleCard:
    kind: ClassVar[str] = "morale"
    fighter: int
    name: str
    crest: Crest
    reason: str
    morale: int
    chance: Fraction


@dataclass(frozen=True)
class SquadMoraleCard:
    """Several checks of one squad, which one tap rolls."""

    kind: ClassVar[str] = "squad morale"
    name: str
    checks: list[MoraleCard]

    @property
    def fighter(self) -> int:
        return self.checks[0].fighter

    @property
    def reasons(self) -> str:
        return "; ".join(dict.fromkeys(check.reason for check in self.checks))

    @property
    def hardest(self) -> MoraleCard:
        return max(self.checks, key=lambda check: check.morale)

    @property
    def differ(self) -> bool:
        return len({check.morale for check in self.checks}) > 1


def morale_cards(fight_state: FightState) -> list[MoraleCard]:
    checks = []
    for fighter in fight_state.fighters.values():
        morale = fight_state.stats(fighter).morale
        if morale is not None and fight_state.runs(fighter) and (reason := fight_state.why_check_morale(fighter)):
            chance = MORALE_DICE.chance_of_at_least(morale)
            checks.append(
                MoraleCard(
                    fighter.pk,
                    fight_state.name(fighter),
                    fight_state.crest(fighter),
                    reason=reason,
                    morale=morale,
                    chance=chance,
                )
            )
    return checks


def squad_morale_cards(fight_state: FightState, checks: list[MoraleCard]) -> list[SquadMoraleCard]:
    by_fighter = {check.fighter: check for check in checks}
    cards = []
    for squad in squads.in_fight(fight_state):
        theirs = [by_fighter[member.pk] for member in squad.members if member.pk in by_fighter]
        if len(theirs) > 1:
            cards.append(SquadMoraleCard(squad.name, theirs))
    return cards
