"""Coins. Every amount is kept in bronze."""

import re
from fractions import Fraction

from rulebook.errors import RuleError
from rulebook.house import House

MOST_BRONZE = 1_000_000_000

_PART = re.compile(r"([0-9]{1,12}(?:[.,][0-9]{1,6})?|\.[0-9]{1,6})\s*([a-z]*)\.?(?:\s*(?:,\s|\+|and\s))?\s*")
_COINS = {
    **dict.fromkeys(("gold", "golds", "g", "gp"), "g"),
    **dict.fromkeys(("silver", "silvers", "s", "sp"), "s"),
    **dict.fromkeys(("bronze", "bronzes", "b", "bp"), "b"),
}
_HOW_TO_WRITE = "Write an amount like 3s 4b, 1.5 gold or 12 (bronze)."


def worth(house: House) -> dict[str, int]:
    return {"g": house.bronze_per_silver * house.silver_per_gold, "s": house.bronze_per_silver, "b": 1}


def parse(text: str, house: House) -> int:
    """Read an amount as people type it. A bare number is bronze.

    >>> [parse(text, House()) for text in ("3s 4b", "1.5 gold", "12")]
    [34, 150, 12]
    """
    rest = text.strip().lower()
    if re.search(r"[0-9][.,][0-9]{3}(?![0-9])", rest):
        raise RuleError("That separator could mean thousands or decimals. Write it like 1200 or 1.2 gold.")
    parts: list[Fraction] = []
    while rest or not parts:
        match = _PART.match(rest)
        if not match:
            raise RuleError(_HOW_TO_WRITE)
        number, coin = match.groups()
        rest = rest[match.end() :]
        # A bare number is only clear on its own: "3 4" and "3s 4" could mean several things.
        if not coin and not parts and not rest:
            coin = "bronze"
        if coin not in _COINS:
            raise RuleError(_HOW_TO_WRITE)
        parts.append(Fraction(number.replace(",", ".")) * worth(house)[_COINS[coin]])
    total = sum(parts, Fraction(0))
    if total.denominator != 1:
        raise RuleError("That is not a whole number of bronze, the smallest coin.")
    if total > MOST_BRONZE:
        raise RuleError(f"The most that a purse holds is {show(MOST_BRONZE, house)}.")
    return int(total)


def show(bronze: int, house: House) -> str:
    """An amount in the fewest coins.

    >>> [show(bronze, House()) for bronze in (0, 34, 205)]
    ['0b', '3s 4b', '2g 5b']
    """
    coins = []
    for letter, value in worth(house).items():
        count, bronze = divmod(bronze, value)
        if count:
            coins.append(f"{count}{letter}")
    return " ".join(coins) or "0b"
