"""What the rules lead to, told with the campaign's own trades, entertainments and weapons."""

from dataclasses import dataclass
from fractions import Fraction

from django.template.defaultfilters import pluralize

from rulebook import consequences, insight
from rulebook.downtime import training_fee
from rulebook.house import House
from rulebook.ladder import LAST, SECOND, THIRD, AnyRank
from screens.queries.workshop.differences import Difference
from screens.queries.workshop.examples import Examples, Pastime


@dataclass(frozen=True)
class Pace:
    """How fast insight comes to someone who has just reached a rank."""

    rank: AnyRank
    critical: str
    rolls: int | None
    in_words: str


@dataclass(frozen=True)
class Blows:
    """Each count is the blows that fell and that kill, or None if they do no harm."""

    damage: int
    weapons: list[str]
    counts: list[tuple[int, int] | None]
    """For each of the outlook's `athletes`."""


@dataclass(frozen=True)
class Outlook:
    examples: Examples
    house: House

    @property
    def paces(self) -> list[Pace]:
        return [_pace(rank, self.house) for rank in self.house.ladder]

    @property
    def gains(self) -> list[tuple[Pastime, float]]:
        """The notches that each pastime gives, in the days that training takes to give one."""
        days = self.house.training_days
        return [
            (pastime, float(consequences.notches_from_entertainment(pastime.notches, days, self.house)))
            for pastime in self.examples.pastimes
        ]

    @property
    def fee(self) -> int:
        """For the second notch, since a trade gives the first."""
        return training_fee(1, self.house).value

    @property
    def athletes(self) -> list[AnyRank]:
        """The ranks of Athlete that a new character may have."""
        return list(self.house.ladder)[: THIRD + 1]

    @property
    def blows(self) -> list[Blows]:
        rows = []
        for damage, names in sorted(self.examples.weapons.items()):
            counts = [consequences.blows_to_fell_and_kill(damage, rank.notches, self.house) for rank in self.athletes]
            rows.append(Blows(damage, names, counts))
        return rows

    @property
    def usual_blows(self) -> tuple[int, int] | None:
        """With the usual weapon, at someone with no Athlete."""
        return consequences.blows_to_fell_and_kill(self.examples.usual_weapon.damage, 0, self.house)

    @property
    def headlines(self) -> dict[str, str]:
        """A few figures, by their labels."""
        paces = self.paces
        return self._of_a_season() | self._of_blows() | _of_rolls(paces[SECOND]) | _of_criticals(paces[LAST])

    def moved_from(self, earlier: "Outlook") -> list[Difference]:
        """Every figure that differs."""
        pairs = zip(earlier._figures(), self._figures(), strict=True)
        return [Difference(label, old, new) for (_, old), (label, new) in pairs if old != new]

    def _figures(self) -> list[tuple[str, str]]:
        figures = [*self._of_a_season().items(), *self._of_blows().items()]
        for pace in self.paces:
            figures += [*_of_criticals(pace).items(), *_of_rolls(pace).items()]
        return figures

    def _of_a_season(self) -> dict[str, str]:
        if not self.gains:
            return {}
        pastime, gain = self.gains[0]
        label = f"{pastime.trade}'s notches from the {pastime.place.name.lower()}, for each one from training"
        return {label: f"{gain:.1f}"}

    def _of_blows(self) -> dict[str, str]:
        fell = kill = "never"
        if counts := self.usual_blows:
            fell, kill = map(str, counts)
        weapon = self.examples.usual_weapon.name.capitalize()
        return {f"{weapon} hits to fell, with no Athlete": fell, f"{weapon} hits to kill, with no Athlete": kill}


def _of_rolls(pace: Pace) -> dict[str, str]:
    return {f"{pace.rank.label}'s next notch": pace.in_words}


def _of_criticals(pace: Pace) -> dict[str, str]:
    return {f"{pace.rank.label}'s critical": pace.critical}


def _pace(rank: AnyRank, house: House) -> Pace:
    critical = _one_in(consequences.chance_of_a_critical(rank, house))
    rolls = consequences.rolls_to_next_notch(rank.notches, house)
    if rolls is not None:
        return Pace(rank, critical, round(rolls), f"{round(rolls):,} roll{pluralize(round(rolls))}")
    if rank == LAST:
        return Pace(rank, critical, None, "at the top")
    if insight.barred(rank.notches, house):
        return Pace(rank, critical, None, "only by training")
    return Pace(rank, critical, None, "never by rolling")


def _one_in(chance: Fraction) -> str:
    if not chance:
        return "never"
    rolls = 1 / chance
    if rolls.denominator == 1 or rolls > 100:
        return f"1 roll in {round(rolls):,}"
    return f"1 roll in {float(rolls):.1f}"
