"""Real dice for days that pass: the GM may type one number for each day that a die decides."""

from dataclasses import dataclass, field

from characters.wording import counted
from rulebook.downtime import YEAR

MOST_TYPED = 5 * YEAR


@dataclass
class DailyDice:
    """One die a day, which has a face for each of `outcomes`. Days past the typed numbers are rolled for."""

    key: str
    question: str
    outcomes: list[str]
    typed: str
    days: int = 0
    """How many days have asked for a face."""
    faces: list[int] = field(init=False)
    is_readable: bool = field(init=False)

    def __post_init__(self) -> None:
        possible = {str(face): face for face in range(1, self.sides + 1)}
        words = self.typed[:MOST_TYPED].replace(",", " ").split()
        self.is_readable = len(self.typed) <= MOST_TYPED and all(word in possible for word in words)
        self.faces = []
        if self.is_readable:
            self.faces = [possible[word] for word in words]

    @property
    def sides(self) -> int:
        return len(self.outcomes)

    def next_face(self) -> int | None:
        """What was typed for one more day, or None once the typed numbers have run out."""
        self.days += 1
        if self.days > len(self.faces):
            return None
        return self.faces[self.days - 1]

    @property
    def results(self) -> list[str]:
        return [self.outcomes[face - 1] for face in self.faces[: self.days]]

    @property
    def problem(self) -> str:
        """What is wrong with the typed numbers, if anything. It is known only once the days have passed."""
        if not self.is_readable:
            return f"Type a number from 1 to {self.sides} for each day, with spaces between."
        if len(self.faces) > self.days:
            return f"That is {len(self.faces)} dice, for {counted(self.days, 'day')}."
        return ""
