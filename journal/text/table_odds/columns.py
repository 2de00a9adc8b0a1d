"""The odds of a table that has columns."""

import re

from journal.text.table_odds import ranges, weights
from journal.text.table_odds.named_dice import ROLL, dice_above, dice_in
from journal.text.table_odds.rows import Cell, Reading, Result, names_of, plain
from journal.text.tables import Cells, WrittenTable
from rulebook.errors import RuleError

_WEIGHT = re.compile(r"weights?|weighting", re.IGNORECASE)
_CHANCE = re.compile(r"(?:% ?)?(?:chances?|odds|probability|likelihood)(?: ?\(?%\)?)?|%|percent(?:age)?", re.IGNORECASE)
_QUANTITY = re.compile(r"\b(?:price|cost|value|year|age|level|number|amount|quantity|damage)s?\b", re.IGNORECASE)
_BARE_NUMBER = re.compile(rf"[x×]?{weights.DECIMAL}\s?[x×%]?", re.IGNORECASE)
_PERCENTAGE = re.compile(rf"{weights.DECIMAL}\s?%")
_UNNAMED = ("", "#", "no", "no.", "result", "range")


def read(written: WrittenTable) -> Reading:
    header, rows = _in_one_run(written)
    labels = list(map(plain, header))
    columns = [list(map(plain, column)) for column in zip(*rows, strict=True)]
    names = names_of(rows)
    dice = next(filter(None, [dice_in(labels[0]), dice_above(written), *map(dice_in, labels)]), "")
    column = _headed_by_dice(labels, columns)
    weighing = _weight_column(labels, columns)
    if column is None and weighing is None:
        column = _shaped_like_ranges(dice, names, labels, columns)
    if column is not None:
        table = ranges.ranged(dice_in(labels[column]) or dice, names, columns[column])
    elif weighing is not None:
        column = weighing
        if "%" in labels[column] + "".join(columns[column]):
            table = weights.by_percentages(dice, names, columns[column])
        else:
            table = weights.by_weights(dice, names, columns[column])
    else:
        table = weights.evenly(dice, names)
        if not any(columns[0]):
            column = 0
    return Reading(table, [_result(header, row, without=column) for row in rows])


def _in_one_run(written: WrittenTable) -> tuple[Cells, list[Cells]]:
    """Books set a long table in two or more runs, side by side, each with the same headers."""
    header = written.header
    if header[0] in header[2:] and dice_in(header[0]):
        width = header.index(header[0], 2)
        if header == header[:width] * (len(header) // width):
            runs = [row[start : start + width] for start in range(0, len(header), width) for row in written.rows]
            return header[:width], [row for row in runs if any(row)]
    return header, list(written.rows)


def _headed_by_dice(labels: list[str], columns: list[list[str]]) -> int | None:
    """Or by a word like "Roll". After the first column that word must stand alone, as "Hit dice" does not."""
    ranged = [place for place, cells in enumerate(columns) if any(map(ranges.is_range, cells))]
    by_dice = [place for place in ranged if dice_in(labels[place])]
    by_word = [place for place in ranged if ROLL.fullmatch(labels[place]) or (not place and ROLL.search(labels[0]))]
    return _the_one(by_dice or by_word, labels)


def _shaped_like_ranges(dice: str, names: list[str], labels: list[str], columns: list[list[str]]) -> int | None:
    found = []
    for place, (label, cells) in enumerate(zip(labels, columns, strict=True)):
        if 2 * sum(map(ranges.is_range, cells)) <= len(cells):
            continue
        cells = [cell if ranges.is_range(cell) else "" for cell in cells]
        is_wide = any(map(ranges.is_wide, cells))
        if not place and label.lower() in _UNNAMED and (dice or ranges.are_like_dice(cells)):
            return place
        is_first_and_fits = not place and (dice or is_wide) and _fit(dice, names, cells)
        if is_first_and_fits or (_run_as_ranges_do(cells) and not _QUANTITY.search(label)):
            found.append(place)
    return _the_one(found, labels)


def _fit(dice: str, names: list[str], cells: list[str]) -> bool:
    try:
        ranges.ranged(dice, names, cells)
    except RuleError:
        return False
    return True


def _weight_column(labels: list[str], columns: list[list[str]]) -> int | None:
    """A "Weight" of "3 kg" all the way down is that of some gear, and a "Chance" of "1-3" is a range."""
    headed = []
    in_percent = []
    for place, (label, cells) in enumerate(zip(labels, columns, strict=True)):
        are_weights = _WEIGHT.fullmatch(label) and any(map(_BARE_NUMBER.fullmatch, cells))
        are_ranges = all(map(ranges.is_range, cells)) and _run_as_ranges_do(cells)
        if are_weights or (_CHANCE.fullmatch(label) and any(cells) and not are_ranges):
            headed.append(place)
        elif 2 * sum(bool(_PERCENTAGE.fullmatch(cell)) for cell in cells) > len(cells):
            in_percent.append(place)
    return _the_one(headed or in_percent, labels)


def _run_as_ranges_do(cells: list[str]) -> bool:
    return any(map(ranges.is_wide, cells)) and ranges.are_like_dice(cells) and ranges.rise(cells)


def _the_one(places: list[int], labels: list[str]) -> int | None:
    if len(places) > 1:
        first, second, *_ = (labels[place] for place in places)
        raise RuleError(f"The columns “{first}” and “{second}” both give odds. Make a table for each.")
    return next(iter(places), None)


def _result(header: Cells, row: Cells, without: int | None) -> Result:
    cells = [Cell(*cell) for column, cell in enumerate(zip(header, row, strict=True)) if column != without]
    if len(cells) == 1:
        return (Cell("", cells[0].text),)
    return tuple(cells)
