"""Coins. Every amount is kept in bronze."""

import re
from fractions import Fraction

from rulebook.errors import RuleError
from rulebook.house import House

MOST_BRONZE = 1_000_000_000

_PART = re.compile(r"([0-9]{1,12}(?:[.,][0-9]{1,6})?|\.[0-9]{1,6})\s*([a-z]*)\.?(?:\s*(?:,\s|\+|and\s))?\s*")
_COINS = {name: coin[0] for coin in ("gold", "silver", "bronze") for name in (coin, f"{coin}s", coin[0], f"{coin[0]}p")}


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
    total, parts = Fraction(0), 0
    while rest or not parts:
        match = _PART.match(rest)
        # A bare number is only clear on its own: "3 4" and "3s 4" could mean several things.
        if not match or not (match[2] in _COINS or (not match[2] and not parts and match.end() == len(rest))):
            raise RuleError("Write an amount like 3s 4b, 1.5 gold or 12 (bronze).")
        total += Fraction(match[1].replace(",", ".")) * worth(house)[_COINS.get(match[2], "b")]
        rest, parts = rest[match.end() :], parts + 1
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
