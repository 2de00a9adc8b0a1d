"""What a purchase comes to, with or without haggling, and what a seller offers for a thing."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

BUY_BACK_SHARE = Fraction(1, 2)


@dataclass(frozen=True)
class Haggle:
    """A price that takes one tap."""

    label: str
    share: Fraction

    def of(self, bronze: int) -> int:
        """Rounded away from the listed price, so that a small one moves too. Only a gift comes to nothing."""
        if self.share >= 1:
            return math.ceil(bronze * self.share)
        if self.share and bronze:
            return max(1, math.floor(bronze * self.share))
        return 0


HAGGLES = {
    "listed": Haggle("As listed", Fraction(1)),
    "less": Haggle("¼ off", Fraction(3, 4)),
    "half": Haggle("Half", Fraction(1, 2)),
    "free": Haggle("Free", Fraction(0)),
    "more": Haggle("¼ more", Fraction(5, 4)),
}


@dataclass(frozen=True)
class Bargain:
    """Both are for the whole purchase, in bronze."""

    listed: int
    agreed: int


def cost(price: int, quantity: Decimal) -> int:
    """A part of a bronze goes to the seller."""
    return math.ceil(price * quantity)


def offer(price: int, quantity: Decimal, bundle: int) -> int:
    """For so many pieces or ounces of what sells at this price for a bundle. Again the seller keeps the part."""
    return math.floor(price * Fraction(quantity) / bundle * BUY_BACK_SHARE)
