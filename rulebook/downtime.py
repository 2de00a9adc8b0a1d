"""Time between adventures."""

from rulebook.house import House
from rulebook.working import Sum, Term

WEEK = 7
MONTH = 30
YEAR = 360


def training_fee(notches: int, house: House) -> Sum:
    """The fee for the next notch, in bronze.

    >>> training_fee(3, House()).value
    40
    """
    bought = notches + 1
    fee = Term(f"{house.training_fee} for notch {bought}, times {bought}", house.training_fee * bought, ruling=True)
    return Sum("Fee in bronze", (fee,))
