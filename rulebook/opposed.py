"""An opposed test: one person tries something, and another opposes it with a skill. All of it is a house ruling.

It is settled as a clash is, by a `Contest`, between two people who carry no arms.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from rulebook import conditions
from rulebook.clash import Side, Tie
from rulebook.conditions import UNAFFECTED, Bearer
from rulebook.melee import Combatant, Contest, against_rank, against_roll, in_points
from rulebook.reach import FISTS
from rulebook.skill_tests import Ability, Modifier, circumstances
from rulebook.working import Sum, Term

TRIER = Side.PARTY
OPPONENT = Side.FOES


def who_rolls(trier_is_players: bool, opponent_is_players: bool, set_dv: int | None = None) -> tuple[Side, ...]:
    """Where just one side is a player's, that player rolls, whoever started it. Otherwise both roll.

    A number that the GM has set stands in for the opponent's roll.
    """
    if opponent_is_players and not trier_is_players:
        return (OPPONENT,)
    if trier_is_players and not opponent_is_players:
        return (TRIER,)
    if set_dv is not None:
        return (TRIER,)
    return (TRIER, OPPONENT)


@dataclass(frozen=True)
class OpposedTest:
    trier: Ability
    opponent: Ability
    rollers: tuple[Side, ...]
    major: int = 0
    minor: int = 0
    """Both are signed counts, and positive is harder for the one who tries."""
    set_dv: int | None = None
    triers_conditions: Bearer = UNAFFECTED
    opponents_conditions: Bearer = UNAFFECTED

    @property
    def both_roll(self) -> bool:
        return len(self.rollers) == 2

    def ability(self, side: Side) -> Ability:
        if side is TRIER:
            return self.trier
        return self.opponent

    def bearer(self, side: Side) -> Bearer:
        if side is TRIER:
            return self.triers_conditions
        return self.opponents_conditions

    def with_secret_conditions(self, side: Side) -> "OpposedTest":
        if side is TRIER:
            return replace(self, triers_conditions=self.triers_conditions.in_secret())
        return replace(self, opponents_conditions=self.opponents_conditions.in_secret())

    def condition_modifiers(self, side: Side) -> list[Modifier]:
        """Both people's, as they help or hinder `side`."""
        return conditions.modifiers(self.bearer(side), self.bearer(side.other))

    def steps(self, side: Side, to_gm: bool) -> list[Modifier]:
        """The same, for a screen."""
        return conditions.shown(self.condition_modifiers(side), to_gm)

    @property
    def contest(self) -> Contest:
        """A lone roller succeeds on the DV. Where both roll, the one who tries needs the higher total."""
        side = self.rollers[0]
        roller = self._unarmed(side)
        rival = self._unarmed(side.other)
        if side is TRIER:
            modifiers = circumstances(self.major, self.minor)
        else:
            modifiers = circumstances(-self.major, -self.minor)
        if self.both_roll:
            tie = Tie(OPPONENT, "the opponent wins ties", ruling=True)
            return against_roll(roller, rival, modifiers, tie)
        return against_rank(roller, rival, modifiers, Tie(side, "it meets the DV"), self.set_dv, noun="opponent")

    def odds(self, side: Side) -> Fraction:
        """That side's exact chance to win, before anyone has rolled."""
        contest = self.contest
        if side is contest.roller.side:
            return contest.odds
        return 1 - contest.odds

    def needed_after(self, side: Side, other_dice: int) -> Sum:
        """Where both roll: the total that wins for `side`, once the other side's dice have shown `other_dice`."""
        to_match = Term("the other roll", other_dice + self.ability(side.other).aptitude)
        penalties = in_points(circumstances(self.major, self.minor)).terms
        of_conditions = in_points(self.condition_modifiers(side)).terms
        if side is TRIER:
            return Sum("Needed", (to_match, *penalties, *of_conditions, Term("a tie loses", 1, ruling=True)))
        eased = [Term(f"{term.label} for them", -term.value, term.ruling) for term in penalties]
        return Sum("Needed", (to_match, *eased, *of_conditions))

    def _unarmed(self, side: Side) -> Combatant:
        return Combatant(
            id=0, side=side, ability=self.ability(side), arms=FISTS, dr=0, is_players=False, bearer=self.bearer(side)
        )
