"""The working behind a number, so that a screen can always answer "why?"."""

from collections.abc import Iterable
from dataclasses import dataclass

OVERRIDE = "GM override"


@dataclass(frozen=True)
class Term:
    """One labelled part of a sum. `ruling` marks a house ruling, which is never passed off as the author's."""

    label: str
    value: int
    ruling: bool = False


@dataclass(frozen=True)
class Sum:
    """A number that is derived from its terms."""

    label: str
    terms: tuple[Term, ...]

    @property
    def value(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def is_overridden(self) -> bool:
        return any(term.label == OVERRIDE for term in self.terms)

    def plus(self, terms: Iterable[Term]) -> "Sum":
        return Sum(self.label, (*self.terms, *terms))

    def overridden(self, value: int | None) -> "Sum":
        """The GM may replace any number. The working keeps what the rules said."""
        if value is None or value == self.value:
            return self
        return self.plus([Term(OVERRIDE, value - self.value)])
