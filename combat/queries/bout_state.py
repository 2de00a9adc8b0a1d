"""A bout as it stands, loaded once and put into the rulebook's terms."""

import random
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache

from django.db.models import Prefetch

from campaigns.viewer import Viewer
from characters.models import Character, Skill
from characters.models.conditions import Lasts
from combat.models import Bout, Corner
from combat.queries.fight_state import FightState
from combat.queries.loading import combatant_skills
from combat.queries.stats import combatant_of, skill_of
from rulebook import arena
from rulebook.arena import CombatNumber, Figures
from rulebook.clash import Side
from rulebook.conditions import UNAFFECTED, Bearer
from rulebook.house import House
from rulebook.melee import Combatant
from rulebook.true_chance import Contender, TrueChance, true_chance

PASSING = (Lasts.ROLL, Lasts.ROUNDS)


@lru_cache(maxsize=256)
def remembered_chance(first: tuple[Contender, ...], second: tuple[Contender, ...], house: House) -> TrueChance | None:
    """With fixed dice, so that the same fighters always get the same figure."""
    dice = random.Random(0)
    return true_chance(first, second, house, lambda sides: 1 + int(dice.random() * sides))


class BoutState:
    """Fighters are priced with the gear on the card, and fight with what they hold."""

    def __init__(self, viewer: Viewer, bout: Bout) -> None:
        self.viewer = viewer
        self.bout = bout
        self.house = viewer.house
        self.is_skin = bout.kind == Bout.Kind.SKIN
        self.corners = {
            corner.pk: corner
            for corner in bout.corners.select_related("weapon", "armour").prefetch_related(
                Prefetch("character", Character.objects.with_stats())
            )
        }
        self._skills = combatant_skills(viewer.campaign.pk)

    def on(self, side: Side) -> list[Corner]:
        return [corner for corner in self.corners.values() if corner.side == side]

    @property
    def characters(self) -> list[Character]:
        return [corner.character for corner in self.corners.values()]

    def names(self, side: Side, public: bool = False) -> str:
        characters = [corner.character for corner in self.on(side)]
        if public:
            names = [character.public_name for character in characters]
        else:
            names = [character.name_for(self.viewer) for character in characters]
        return " and ".join(names) or "nobody"

    @property
    def has_both_corners(self) -> bool:
        """A fighter may have been deleted since the card was made."""
        return all(self.on(side) for side in Side)

    @property
    def has_players(self) -> bool:
        return any(corner.character.is_players for corner in self.corners.values())

    @property
    def partys_corner(self) -> Side:
        """The corner that is the party's side in the bout's fight: the first, unless only the second has players."""
        with_players = {corner.side for corner in self.corners.values() if corner.character.is_players}
        if with_players == {Side.FOES}:
            return Side.FOES
        return Side.PARTY

    def skill(self, corner: Corner) -> Skill:
        return skill_of(corner.character, self._skills, self.is_skin, self.house)

    def _combatant(self, corner: Corner, character: Character) -> Combatant:
        skill = skill_of(character, self._skills, self.is_skin, self.house)
        return combatant_of(corner.pk, Side(corner.side), character, skill, self.is_skin, self.house)

    def combatant(self, corner: Corner) -> Combatant:
        return self._combatant(corner, corner.character)

    def as_priced(self, corner: Corner) -> Combatant:
        """With the card's gear, or a player could lengthen their own odds by putting their sword away for a moment."""
        if self.bout.is_secret:
            return self.combatant(corner)
        character = copy(corner.character)
        character.weapon, character.armour = corner.weapon, corner.armour
        return self._combatant(corner, character)

    @cached_property
    def sides(self) -> dict[Side, list[Combatant]]:
        return {side: [self.combatant(corner) for corner in self.on(side)] for side in Side}

    def take_account_of(self, corner: Corner) -> None:
        """After a tally, which may have raised this fighter's rank, or a change in their conditions."""
        side = Side(corner.side)
        self.sides[side][self.on(side).index(corner)] = self.combatant(corner)

    def wagered(self, corner: Corner) -> int:
        if self.bout.kind == Bout.Kind.DEATH:
            return corner.character.max_injuries
        return self.bout.wagered

    def loses_at(self, corner: Corner) -> int:
        character = corner.character
        return corner.loses_at or min(len(character.injury_list) + self.wagered(corner), character.max_injuries)

    def endurance(self, corner: Corner) -> int:
        """The damage of plain attacks that loses this fighter the bout."""
        character = corner.character
        pyramid = character.pyramid(self.house)
        if not pyramid:
            return character.body(self.house).damage_until(self.loses_at(corner))
        from_the_bottom = [left for row in reversed(pyramid.left) for left in sorted(row) if left]
        return sum(from_the_bottom[: max(0, self.loses_at(corner) - len(character.injury_list))])

    def is_beaten(self, corner: Corner) -> bool:
        return arena.is_beaten(corner.character.body(self.house), self.loses_at(corner))

    def loser(self) -> Side | None:
        for corner in self.corners.values():
            if self.is_beaten(corner):
                return Side(corner.side)
        return None

    def _figures(self, corner: Corner) -> Figures:
        fighter = self.as_priced(corner)
        return Figures(
            notches=fighter.ability.notches,
            aptitude=fighter.ability.aptitude,
            health=corner.character.full_health(self.house).value,
            wagered=self.wagered(corner),
            damage=fighter.arms.damage,
            reach=fighter.arms.reach,
            dr=fighter.dr,
        )

    @cached_property
    def _numbers(self) -> dict[Side, list[CombatNumber]]:
        if not self.has_both_corners:
            return {side: [] for side in Side}
        figures = {side: [self._figures(corner) for corner in self.on(side)] for side in Side}
        return {
            side: [arena.combat_number(fighter, figures[side.other], self.is_skin) for fighter in figures[side]]
            for side in Side
        }

    def numbers(self, side: Side) -> list[CombatNumber]:
        return self._numbers[side]

    def number(self, side: Side) -> float:
        return sum(number.value for number in self.numbers(side))

    def profit(self, side: Side, stake: int) -> int:
        return arena.profit(stake, self.number(side), self.number(side.other))

    def described(self, corner: Corner, fighter: Combatant) -> list[str]:
        """All that goes into a fighter's price."""
        ability, arms = fighter.ability, fighter.arms
        facts = [
            f"{ability.notches} notches × aptitude {ability.aptitude}",
            f"health {corner.character.full_health(self.house).value}",
        ]
        if not self.is_skin:
            reach = f"reach {arms.reach}"
            if arms.range:
                reach = f"range {arms.range}"
            facts += [f"{arms.name} (damage {arms.damage}, {reach})", f"armour {fighter.dr}"]
        if self.bout.kind == Bout.Kind.DEATH:
            facts.append(f"{corner.character.max_injuries} injuries to bear")
        return facts

    def warning(self, corner: Corner) -> str:
        """For the GM. Empty while the fighter is as they were priced."""
        priced = corner.priced_as.splitlines() or self.described(corner, self.as_priced(corner))
        present = self.described(corner, self.combatant(corner))
        if not self.bout.is_live or priced == present:
            return ""
        was = ", ".join(fact for fact in priced if fact not in present)
        has = ", ".join(fact for fact in present if fact not in priced)
        return f"{corner.character} was priced with {was}, but has {has}."

    def warnings(self) -> list[str]:
        return [warning for corner in self.corners.values() if (warning := self.warning(corner))]

    def _contenders(self, side: Side) -> tuple[Contender, ...]:
        """With nothing left in them that tells which corner they stand in."""
        contenders = []
        for corner in self.on(side):
            body = corner.character.body(self.house)
            fighter = replace(self.combatant(corner), id=0, side=Side.PARTY, bearer=self._lasting_conditions(corner))
            contenders.append(Contender(fighter, max(1, self.endurance(corner)), body.damage_until(body.max_injuries)))
        return tuple(contenders)

    def _lasting_conditions(self, corner: Corner) -> Bearer:
        lasting = [applied.as_rule() for applied in corner.character.condition_list if applied.lasts not in PASSING]
        if not lasting:
            return UNAFFECTED
        return Bearer(tuple(lasting), self.skill(corner).in_use())

    def passing_conditions(self) -> list[str]:
        """For the GM: those that may end before the bout does, which the true chance leaves out."""
        return [
            str(applied)
            for character in self.characters
            for applied in character.condition_list
            if applied.lasts in PASSING
        ]

    def true_chance(self) -> TrueChance | None:
        """It is worked out once for each state of the fighters. It may simulate, so never ask for it in an action."""
        teams = {side: self._contenders(side) for side in Side}
        leading = self.partys_corner
        if not self.has_players:
            # Any fixed order will do for NPCs, so that swapping their corners simulates the very same bouts.
            leading = min(Side, key=lambda side: repr(teams[side]))
        chance = remembered_chance(teams[leading], teams[leading.other], self.house)
        if chance and leading is Side.FOES:
            return replace(chance, of_the_first=1 - chance.of_the_first)
        return chance


def warnings_in(fight_state: FightState) -> list[str]:
    """What the GM should know of the bout, if any, that this fight decides."""
    if not (fight_state.viewer.is_gm and any(fighter.loses_at for fighter in fight_state.fighters.values())):
        return []
    if bout := Bout.objects.filter(fight=fight_state.fight).first():
        return BoutState(fight_state.viewer, bout).warnings()
    return []
