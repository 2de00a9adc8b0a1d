"""The game's things, drawn: notches, tallies, health and wounds. Each has a text label too."""

from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from rulebook.health import Body
from rulebook.ranks import Rank

MOST_PIPS = 12


def _svg(kind: str, label: str, width: int, **paths: str) -> SafeString:
    shapes = "".join(f'<path class="{name}" d="{path}"/>' for name, path in paths.items() if path)
    return format_html(
        '<svg class="drawing {}" role="img" aria-label="{}" viewBox="0 0 {w} 18" width="{w}" height="18">{}</svg>',
        kind,
        label,
        mark_safe(shapes),
        w=width,
    )


@lru_cache(maxsize=16)
def notches(count: int) -> SafeString:
    """Cut marks, in one group for each rank."""
    cut, uncut, thresholds, x = "", "", "", 1
    for rank in list(Rank)[1:]:
        start = x
        for notch in range(Rank(rank - 1).notches, rank.notches):
            if notch < count:
                cut += f"M{x} 1h5.5l-2.75 13z"
            else:
                uncut += f"M{x + 2.75} 3v9"
            x += 7
        thresholds += f"M{start} 17H{x - 1.5}"
        x += 5
    label = f"{count} notch{'' if count == 1 else 'es'}"
    return _svg("notches", label, x - 5, solid=cut, faint=uncut + thresholds)


@lru_cache(maxsize=256)
def tallies(count: int, cost: int) -> SafeString:
    """Strokes in fives, with faint ones up to the next notch's cost."""
    marked, wanted, x = "", "", 3
    for stroke in range(max(count, cost)):
        shape = f"M{x - 22} 14L{x - 3} 4" if stroke % 5 == 4 else f"M{x} 3v12"
        x += 4 if stroke % 5 == 4 else 5
        if stroke < count:
            marked += shape
        else:
            wanted += shape
    label = f"{count} of {cost} tallies" if cost else f"{count} banked {'tally' if count == 1 else 'tallies'}"
    return _svg("tallies", label, x, faint=wanted, stroke=marked) if marked or wanted else mark_safe("")


def pips(body: Body) -> SafeString:
    if body.full_health > MOST_PIPS:
        return format_html('<span class="figure">{}/{} health</span>', body.health, body.full_health)
    shapes = [f"M{2 + 16 * pip} 9a6 6 0 1 0 12 0a6 6 0 1 0-12 0" for pip in range(body.full_health)]
    label = f"Health {body.health} of {body.full_health}"
    return _svg(
        "pips", label, 16 * len(shapes), solid="".join(shapes[: body.health]), hollow="".join(shapes[body.health :])
    )


def wounds(body: Body) -> SafeString:
    count = max(body.max_injuries, body.injuries)
    if count > MOST_PIPS:
        return format_html('<span class="figure">{}/{} injuries</span>', body.injuries, body.max_injuries)
    drops = [
        f"M{8 + 15 * drop} 1.5c3 4.5 5.5 7 5.5 9.7a5.5 5.3 0 0 1-11 0c0-2.7 2.5-5.2 5.5-9.7z" for drop in range(count)
    ]
    label = f"{body.injuries} of {body.max_injuries} injuries"
    taken, spare = "".join(drops[: body.injuries]), "".join(drops[body.injuries :])
    return _svg("wounds", label, 15 * count + 1, solid=taken, hollow=spare)
