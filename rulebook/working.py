"""The working behind a number, so that a screen can always answer "why?"."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

OVERRIDE = "GM override"
SECRET_LABEL = "the GM's modifier"
SECRET_MARK = "(secret)"
"""It follows the name of a secret, where the GM reads it."""


@dataclass(frozen=True)
class Term:
    """One labelled part of a sum. `ruling` marks a house ruling, which is never passed off as the author's."""

    label: str
    value: int
    ruling: bool = False
    gm_label: str = ""
    """What a secret term really is. Its `label` is then `SECRET_LABEL`, so code that forgets to ask leaks nothing."""

    @property
    def names_a_secret(self) -> bool:
        return SECRET_MARK in self.label

    def negated(self) -> "Term":
        return replace(self, value=-self.value)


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

    @property
    def has_secrets(self) -> bool:
        return any(term.gm_label for term in self.terms)

    def shown(self, to_gm: bool) -> "Sum":
        """The GM reads what each secret term is. Anyone else gets them as one, which does not tell how many there are.

        >>> secrets = [Term(SECRET_LABEL, 3, gm_label="Ill"), Term(SECRET_LABEL, 1, gm_label="Sad")]
        >>> dv = Sum("DV", (Term("task", 9), *secrets))
        >>> [(term.label, term.value) for term in dv.shown(to_gm=False).terms]
        [('task', 9), ("the GM's modifier", 4)]
        """
        if not self.has_secrets:
            return self
        if to_gm:
            terms = [Term(term.gm_label or term.label, term.value, term.ruling) for term in self.terms]
            return Sum(self.label, tuple(terms))
        terms = [term for term in self.terms if not term.gm_label]
        if secret_total := sum(term.value for term in self.terms if term.gm_label):
            terms.append(Term(SECRET_LABEL, secret_total))
        return Sum(self.label, tuple(terms))

    def plus(self, terms: Iterable[Term]) -> "Sum":
        return Sum(self.label, (*self.terms, *terms))

    def overridden(self, value: int | None) -> "Sum":
        """The GM may replace any number. The working keeps what the rules said."""
        if value is None or value == self.value:
            return self
        return self.plus([Term(OVERRIDE, value - self.value)])
