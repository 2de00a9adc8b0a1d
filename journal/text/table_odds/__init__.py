"""Reads how a list or table is meant to be rolled: by dice ranges, by weights, or with equal chances.

Dice, ranges and percentages are never passed over. Where their meaning is not plain, the table is refused.
"""

from journal.text.table_odds.reading import read
from journal.text.table_odds.rows import Cell, Reading, Result

__all__ = ["Cell", "Reading", "Result", "read"]
