"""The game's things, drawn: notches, tallies, health, wounds and progress. Each has a text label too."""

import math
from functools import lru_cache
from itertools import pairwise

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.wording import counted
from rulebook.health import Body
from rulebook.ladder import LAST, Ladder

MOST_PIPS = 12
"""More health or injuries than this are shown as figures."""

NOTCH_WIDTH = 14
GAP_BETWEEN_RANKS = 2
TALLY_WIDTH = 9
GAP_BETWEEN_FIVES = 4
PIP_WIDTH = 16
DROP_WIDTH = 15
DIAL_RADIUS = 14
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


@lru_cache(maxsize=256)
def notches(count: int, ladder: Ladder, new: int = 0) -> SafeString:
    """Cuts in a stick, in one length for each rank as far as the next. The last `new` of them are fresh."""
    next_rank = min(ladder.of(count) + 1, LAST)
    paths = {"wood": "", "uncut": "", "cut": "", "fresh": ""}
    x = 0
    for lower, rank in pairwise(list(ladder)[: next_rank + 1]):
        length = NOTCH_WIDTH * (rank.notches - lower.notches) + 6
        if rank == next_rank:
            paths["wood"] += f"M{x} 0h{length - 7}a9 9 0 0 1 0 18H{x}z"
        else:
            paths["wood"] += f"M{x} 0h{length}v18H{x}z"
        for place, notch in enumerate(range(lower.notches, rank.notches)):
            left = x + 4 + NOTCH_WIDTH * place
            if notch >= count:
                paths["uncut"] += f"M{left + 3.5} 0h5l-2.5 5z"
            elif notch >= count - new:
                paths["fresh"] += f"M{left} 0h12l-6 15z"
            else:
                paths["cut"] += f"M{left} 0h12l-6 15z"
        x += length + GAP_BETWEEN_RANKS
    return _svg("notches", counted(count, "notch", "notches"), x, **paths)


@lru_cache(maxsize=256)
def tallies(count: int, cost: int) -> SafeString:
    """Strokes in fives, with a dot for each that the next notch still needs."""
    if not count and not cost:
        return mark_safe("")
    strokes = ""
    dots = ""
    x = 4
    for number in range(1, max(count, cost) + 1):
        if number <= count:
            strokes += f"M{x + 1} 3l-2 12"
        else:
            dots += f"M{x} 15h.1"
        x += TALLY_WIDTH
        if number % 5 == 0:
            x += GAP_BETWEEN_FIVES
    label = f"{count} of {cost} tallies"
    if not cost:
        label = counted(count, "banked tally", "banked tallies")
    return _svg("tallies", label, x - 4, dots=dots, strokes=strokes)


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


@lru_cache(maxsize=256)
def dial(filled: int, steps: int) -> SafeString:
    """A progress track: a circle cut into a wedge for each step, solid once it is filled."""
    wedges = [_wedge(step, steps) for step in range(steps)]
    return format_html(
        '<svg class="dial" role="img" aria-label="{} of {} steps" viewBox="-19 -19 38 38">'
        '<path class="filled" d="{}"/><path d="{}"/></svg>',
        filled,
        steps,
        "".join(wedges[:filled]),
        "".join(wedges[filled:]),
    )


def _wedge(step: int, steps: int) -> str:
    """Clockwise from the top. Each is pulled away from the centre, which leaves gaps between them."""
    angle = math.tau / steps
    pull = min(1.2 / math.sin(angle / 2), 4)
    tip_x, tip_y = _point(angle * (step + 0.5), pull)
    start_x, start_y = _point(angle * step, DIAL_RADIUS)
    end_x, end_y = _point(angle * (step + 1), DIAL_RADIUS)
    arc = f"A{DIAL_RADIUS} {DIAL_RADIUS} 0 0 1 {tip_x + end_x:.1f} {tip_y + end_y:.1f}"
    return f"M{tip_x:.1f} {tip_y:.1f}l{start_x:.1f} {start_y:.1f}{arc}z"


def _point(angle: float, distance: float) -> tuple[float, float]:
    return distance * math.sin(angle), -distance * math.cos(angle)
