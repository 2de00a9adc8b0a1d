"""Columns that hold a rank. They store its place, and each campaign has its own names for those."""

from typing import Any

from rulebook.ladder import PRINTED, Ladder


def rank_choices(ladder: Ladder) -> list[tuple[int, str]]:
    return [(int(rank), rank.label) for rank in ladder]


RANKS = rank_choices(PRINTED)
"""Give a column these as its choices. Admin forms and spreadsheets then put the campaign's names in their place."""


def holds_a_rank(column: Any) -> bool:
    return bool(column.choices == RANKS)
