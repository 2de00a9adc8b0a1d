"""The name plates on the map. Each stands beside its token, wherever it covers nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.template.defaultfilters import truncatechars

from combat.queries.board import Token
from combat.queries.geometry import Box, Point
from rulebook.clash import Side
from rulebook.health import State

HEIGHT = 13
PADDING = 5
GAP = 16
"""From the middle of an ordinary token to the edge of its plate."""
MARK_WIDTH = 7
MOST_PIPS = 6
MOST_WOUNDS = 3
LONGEST_CONDITION = 12


@dataclass(frozen=True)
class Plate:
    box: Box
    words: str
    middle_of_words: int
    marks: list[tuple[int, str]]
    """Each one's distance from the plate's left edge, and its kind: "full" or "lost" health, or a "wound"."""
    is_secret: bool


def place(tokens: list[Token], obstacles: list[Box], better_left_clear: list[Box]) -> list[Plate]:
    """In a press of bodies some go without. Their tokens still bear their letters."""
    taken = list(obstacles)
    plates = []
    for token in tokens:
        if token.state is not State.UP:
            continue
        for plate in _candidates(token, better_left_clear):
            if not any(map(plate.box.overlaps, taken)):
                plates.append(plate)
                taken.append(plate.box)
                break
    return plates


def _candidates(token: Token, better_left_clear: list[Box]) -> Iterator[Plate]:
    """A plate with each wording in each of the token's places, the best first. Most often the first will do."""
    kinds = _marks(token)
    for words in _wordings(token):
        end_of_words = PADDING + width_of(words)
        width = end_of_words + MARK_WIDTH * len(kinds) + PADDING
        marks = [(end_of_words + MARK_WIDTH * number - 2, kind) for number, kind in enumerate(kinds, 1)]
        boxes = (Box.around(middle, width, HEIGHT) for middle in _places(token, width))
        for box in _clear_ones_first(boxes, better_left_clear):
            yield Plate(box, words, (PADDING + end_of_words) // 2, marks, is_secret=token.unseen)


def _clear_ones_first(boxes: Iterable[Box], better_left_clear: list[Box]) -> Iterator[Box]:
    in_the_way = []
    for box in boxes:
        if any(map(box.overlaps, better_left_clear)):
            in_the_way.append(box)
        else:
            yield box
    yield from in_the_way


def _wordings(token: Token) -> list[str]:
    """With their latest condition that is no secret, if there is room for that."""
    words = _words(token)
    known = [tag.name for tag in token.marked_conditions if not tag.secret]
    if known and not token.unseen:
        return [f"{words} · {truncatechars(known[-1], LONGEST_CONDITION)}", words]
    return [words]


def _words(token: Token) -> str:
    words = token.short_name
    if token.unseen:
        return f"{words} · secret"
    if token.body and token.body.full_health > MOST_PIPS:
        return f"{words} {token.body.health}/{token.body.full_health}"
    return words


def _marks(token: Token) -> list[str]:
    if token.unseen:
        return []
    marks = []
    if token.body and token.body.full_health <= MOST_PIPS:
        for point in range(token.body.full_health):
            marks.append("full" if point < token.body.health else "lost")
    return marks + ["wound" for _ in range(min(token.injuries, MOST_WOUNDS))]


def width_of(words: str) -> int:
    """An estimate, for the plates' type in static/css/components/map.css."""
    width = 0.0
    for letter in words:
        if letter in " ·.,'’/Iijlft":
            width += 2.8
        elif letter in "MWmw…" or ord(letter) > 0x2E7F:  # From there on are the East Asian scripts.
            width += 8.5
        elif letter.isupper():
            width += 6
        else:
            width += 5.1
    return round(width)


def _places(token: Token, width: int) -> list[Point]:
    """Below, behind, above and before it, and then at its corners. The party lines up facing right."""
    x, y = token.x, token.y
    gap = GAP + token.growth
    below, above = y + gap + HEIGHT // 2, y - gap - HEIGHT // 2
    if token.size:  # Beside a large one, it would be out of view long before the token is.
        return [(x + shift, row) for shift in (0, token.growth, -token.growth) for row in (below, above)]
    behind = gap + 1 + width // 2
    if token.side == Side.PARTY:
        behind = -behind
    places = [(x, below), (x + behind, y), (x, above), (x - behind, y)]
    return places + [(x + shift, row) for row in (below, above) for shift in (behind * 2 // 3, -behind * 2 // 3)]
