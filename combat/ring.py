"""A bout as it stands, loaded once and put into the rulebook's terms."""

import random
from dataclasses import dataclass

from django.db.models import Prefetch

from campaigns.viewer import Viewer
from characters.models import Character, Skill
from combat.field import combatant_of, skill_of
from combat.models import Bout, Corner
from rulebook import arena
from rulebook.arena import CombatNumber, Figures
from rulebook.clash import Side
from rulebook.health import State
from rulebook.melee import Combatant, Melee

SIMULATED_BLOWS = 20_000


@dataclass(frozen=True)
class TrueChance:
    of_the_first: float
    bouts_simulated: int = 0


class Ring:
    def __init__(self, viewer: Viewer, bout: Bout) -> None:
        self.viewer, self.bout, self.house = viewer, bout, viewer.house
        self.is_skin = bout.kind == Bout.Kind.SKIN
        self.corners = {
            one.pk: one
            for one in bout.corners.select_related("weapon", "armour").prefetch_related(
                Prefetch("character", Character.objects.whole())
            )
        }
        for corner in self.corners.values():
            # As on the card, or a player could lengthen their own odds by putting their sword away for a moment.
            corner.character.weapon, corner.character.armour = corner.weapon, corner.armour
        self._skills = list(Skill.objects.filter(campaign=viewer.campaign, role=Skill.Role.COMBATANT))

    def on(self, side: Side) -> list[Corner]:
        return [one for one in self.corners.values() if one.side == side]

    def names(self, side: Side, public: bool = False) -> str:
        characters = [one.character for one in self.on(side)]
        return " and ".join(one.public_name if public else one.name_for(self.viewer) for one in characters) or "nobody"

    @property
    def is_whole(self) -> bool:
        """A fighter may have been deleted since the card was made."""
        return all(self.on(side) for side in Side)

    @property
    def has_players(self) -> bool:
        return any(one.is_players for side in self.sides().values() for one in side)

    def skill(self, corner: Corner) -> Skill:
        return skill_of(corner.character, self._skills, self.is_skin)

    def sides(self) -> dict[Side, list[Combatant]]:
        return {
            side: [combatant_of(one.pk, side, one.character, self.skill(one), self.is_skin) for one in self.on(side)]
            for side in Side
        }

    def wagered(self, corner: Corner) -> int:
        return corner.character.max_injuries if self.bout.kind == Bout.Kind.DEATH else self.bout.wagered

    def loses_at(self, corner: Corner) -> int:
        character = corner.character
        return corner.loses_at or min(len(character.injury_list) + self.wagered(corner), character.max_injuries)

    def endurance(self, corner: Corner) -> int:
        return corner.character.body(self.house).damage_until(self.loses_at(corner))

    def loser(self) -> Side | None:
        beaten = (
            one for one in self.corners.values() if self.endurance(one) <= 0 or one.character.state is not State.UP
        )
        return next((Side(one.side) for one in beaten), None)

    def _figures(self, side: Side) -> list[Figures]:
        return [
            Figures(
                one.ability.notches,
                one.ability.aptitude,
                corner.character.full_health(self.house).value,
                self.wagered(corner),
                one.arms.damage,
                one.arms.reach,
                one.dr,
            )
            for corner, one in zip(self.on(side), self.sides()[side], strict=True)
        ]

    def numbers(self, side: Side) -> list[CombatNumber]:
        return [arena.combat_number(one, self._figures(side.other), self.is_skin) for one in self._figures(side)]

    def number(self, side: Side) -> float:
        return arena.side_number(self._figures(side), self._figures(side.other), self.is_skin)

    def profit(self, side: Side, stake: int) -> int:
        return arena.profit(stake, self.number(side), self.number(side.other))

    def true_chance(self) -> TrueChance:
        """Exact for a duel. Teams are simulated, as if both sides rolled."""
        sides, endurance = self.sides(), {pk: max(1, self.endurance(one)) for pk, one in self.corners.items()}
        if len(self.corners) == 2:
            first, second = sides[Side.PARTY][0], sides[Side.FOES][0]
            rolls = (
                Melee(first, (second,), {second.id: 1}, Side.PARTY).contest(self.house)
                if self.has_players
                else arena.contest(sides)
            )
            if (chance := arena.duel_chance(rolls, endurance, self.house, self.has_players)) is not None:
                return TrueChance(chance if rolls.roller is first else 1 - chance)
        seeded, bouts = random.Random(0), max(10, min(2000, SIMULATED_BLOWS // sum(endurance.values())))
        winners = [
            arena.simulate(sides, endurance, self.house, lambda faces: seeded.randint(1, faces)) for _ in range(bouts)
        ]
        return TrueChance(winners.count(Side.PARTY) / bouts, bouts)
