"""The game's things, drawn: notches, tallies, health and wounds. Each has a text label too."""

from functools import lru_cache
from itertools import pairwise

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.wording import counted
from rulebook.health import Body
from rulebook.ranks import Rank

MOST_PIPS = 12
"""More health or injuries than this are shown as figures."""

NOTCH_WIDTH = 7
GAP_BETWEEN_RANKS = 5
PIP_WIDTH = 16
DROP_WIDTH = 15
DROP_OUTLINE = "c3 4.5 5.5 7 5.5 9.7a5.5 5.3 0 0 1-11 0c0-2.7 2.5-5.2 5.5-9.7z"


def _svg(kind: str, label: str, width: int, **paths: str) -> SafeString:
    """Each of `paths` is a path's data, under the CSS class that it is drawn with."""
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
    cut = ""
    uncut = ""
    underlines = ""
    x = 1
    for lower, rank in pairwise(Rank):
        group_start = x
        for notch in range(lower.notches, rank.notches):
            if notch < count:
                cut += f"M{x} 1h5.5l-2.75 13z"
            else:
                uncut += f"M{x + 2.75} 3v9"
            x += NOTCH_WIDTH
        underlines += f"M{group_start} 17H{x - 1.5}"
        x += GAP_BETWEEN_RANKS
    label = counted(count, "notch", "notches")
    return _svg("notches", label, x - GAP_BETWEEN_RANKS, solid=cut, faint=uncut + underlines)


@lru_cache(maxsize=256)
def tallies(count: int, cost: int) -> SafeString:
    """Strokes in fives, with faint ones up to the next notch's cost."""
    if not count and not cost:
        return mark_safe("")
    strokes = []
    x = 3
    for number in range(1, max(count, cost) + 1):
        if number % 5 == 0:  # The fifth crosses the four before it.
            strokes.append(f"M{x - 22} 14L{x - 3} 4")
            x += 4
        else:
            strokes.append(f"M{x} 3v12")
            x += 5
    label = f"{count} of {cost} tallies"
    if not cost:
        label = counted(count, "banked tally", "banked tallies")
    return _svg("tallies", label, x, faint="".join(strokes[count:]), stroke="".join(strokes[:count]))


@lru_cache(maxsize=256)
def pips(body: Body) -> SafeString:
    """A circle for each point of health, hollow once it is lost."""
    if body.full_health > MOST_PIPS:
        return format_html('<span class="figure">{}/{} health</span>', body.health, body.full_health)
    circles = [f"M{2 + PIP_WIDTH * pip} 9a6 6 0 1 0 12 0a6 6 0 1 0-12 0" for pip in range(body.full_health)]
    left = "".join(circles[: body.health])
    lost = "".join(circles[body.health :])
    label = f"Health {body.health} of {body.full_health}"
    return _svg("pips", label, PIP_WIDTH * len(circles), solid=left, hollow=lost)


@lru_cache(maxsize=256)
def wounds(body: Body) -> SafeString:
    """A drop for each injury that the body can bear, solid once it is taken."""
    count = max(body.max_injuries, body.injuries)
    if count > MOST_PIPS:
        return format_html('<span class="figure">{}/{} injuries</span>', body.injuries, body.max_injuries)
    drops = [f"M{8 + DROP_WIDTH * drop} 1.5{DROP_OUTLINE}" for drop in range(count)]
    taken = "".join(drops[: body.injuries])
    spare = "".join(drops[body.injuries :])
    label = f"{body.injuries} of {body.max_injuries} injuries"
    return _svg("wounds", label, DROP_WIDTH * count + 1, solid=taken, hollow=spare)
