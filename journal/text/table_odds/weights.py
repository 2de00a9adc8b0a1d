"""Tables without ranges: by weights, by percentages, or a row for each total of the dice."""

import re
from decimal import Decimal

from journal.text.table_odds import ranges
from rulebook import random_tables
from rulebook.errors import RuleError
from rulebook.random_tables import RandomTable

DECIMAL = r"[0-9]{1,9}(?:[.,][0-9]{1,9})?"
_PERCENTAGE = re.compile(rf"({DECIMAL})\s?%?")
_WEIGHT = re.compile(r"[x×]?([0-9]{1,9})\s?[x×]?", re.IGNORECASE)
MOST_DECIMALS = 2


def evenly(dice: str, names: list[str]) -> RandomTable:
    """If dice are named, the rows take their totals in order."""
    if not dice:
        return random_tables.weighted([(name, 1) for name in names])
    totals = random_tables.dice_named(dice).totals
    if len(totals) != len(names):
        raise RuleError(
            f"{dice} is named for this, and has {len(totals)} totals, but there are {len(names)} rows with no ranges. "
            f"Give each row a range like 1-3, or write “Roll d{len(names)}:” just above for equal chances."
        )
    return ranges.ranged(dice, names, list(map(str, totals)))


def by_weights(dice: str, names: list[str], cells: list[str]) -> RandomTable:
    """A blank weighs 1."""
    weights = []
    for name, cell in zip(names, cells, strict=True):
        found = _WEIGHT.fullmatch(cell or "1")
        if not found:
            raise RuleError(f"A weight is a whole number, 0 or more, or a percentage. That of {name} is not.")
        weights.append(int(found[1]))
    return _weighted(dice, names, weights)


def by_percentages(dice: str, names: list[str], cells: list[str]) -> RandomTable:
    """They may miss 100 by one, as three of 33% do."""
    shares = []
    for name, cell in zip(names, cells, strict=True):
        found = _PERCENTAGE.fullmatch(cell)
        if not found:
            raise RuleError(f"No percentage is clear in {name}. Give every row one, like 25%, at its start or end.")
        shares.append(Decimal(found[1].replace(",", ".")))
    if not 99 <= sum(shares) <= 101:
        raise RuleError(f"The percentages add up to {sum(shares)}%. Make them 100%, or use weights like 3x.")
    for decimals in range(MOST_DECIMALS + 1):
        scaled = [share * 10**decimals for share in shares]
        if all(share == int(share) for share in scaled):
            return _weighted(dice, names, list(map(int, scaled)))
    raise RuleError(f"A percentage may have at most {MOST_DECIMALS} decimals. Round them.")


def _weighted(dice: str, names: list[str], weights: list[int]) -> RandomTable:
    table = random_tables.weighted(list(zip(names, weights, strict=True)))
    if dice and str(random_tables.dice_named(dice)) != str(table.dice):
        raise RuleError(f"{dice} is named for this, but its weights make a {table.dice}. Keep the dice or the weights.")
    return table
