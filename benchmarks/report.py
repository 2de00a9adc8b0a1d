"""The rows of the result, and their Markdown table."""

from dataclasses import astuple, dataclass


@dataclass(frozen=True)
class Row:
    """Its cells, in the table's order."""

    measure: str
    cache: str = ""
    target: str = ""
    other_commit: str = ""
    this_tree: str = ""
    ratio: str = ""
    times_the_floor: str = ""


def judged(text: str, figure: float, most: float | None) -> str:
    if most is not None and figure > most:
        return f"**{text}, a miss**"
    return text


def compared(
    measure: str, cache: str, figures: list[float], unit: str, most: float | None, floor: float | None = None
) -> Row:
    """`figures` are this tree's and, if there is one, the other commit's. `most` is the target for their ratio."""
    cells = {"this_tree": f"{figures[0]:.1f} {unit}"}
    if floor:
        cells["times_the_floor"] = f"{figures[0] / floor:.1f} ×"
    if len(figures) > 1:
        ratio = figures[0] / figures[1]
        cells["other_commit"] = f"{figures[1]:.1f} {unit}"
        cells["ratio"] = judged(f"{ratio:.2f} ×", ratio, most)
        if most is not None:
            cells["target"] = f"{most:g} ×"
    return Row(measure, cache, **cells)


def table(database: str, other_commit: str | None, rows: list[Row]) -> str:
    heading = Row("Measure", "Cache", "At most", other_commit or "", "This tree", "Ratio", "To the floor")
    lines = []
    for row in (heading, *rows):
        cells = [cell for cell, title in zip(astuple(row), astuple(heading), strict=True) if title]
        lines.append(f"| {' | '.join(cells)} |")
        if row is heading:
            lines.append(f"|{'|'.join('---' for _ in cells)}|")
    return "\n".join([f"### {database}", "", *lines, ""])
