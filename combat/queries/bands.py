"""Squads on the map. Members who stand together are joined by a band, and share one plate."""

from dataclasses import dataclass

from combat.queries import plates
from combat.queries.board import Token
from combat.queries.geometry import Box, line
from combat.queries.plates import Plate
from combat.queries.squads import FEWEST_MEMBERS, SquadTokens
from rulebook.health import State

FARTHEST_APART = 2
"""In hexes, from the nearest other member."""
PLATE_ROOM = 2


@dataclass(frozen=True)
class Band:
    squad: SquadTokens
    tokens: list[Token]
    path: str

    @property
    def is_secret(self) -> bool:
        return self.tokens[0].unseen


def bands(squads: list[SquadTokens]) -> list[Band]:
    found = []
    for squad in squads:
        apart = [token for token in squad.tokens if token.state is State.UP]
        while apart:
            band = _band_from(squad, apart)
            apart = [token for token in apart if token not in band.tokens]
            if len(band.tokens) >= FEWEST_MEMBERS:
                found.append(band)
    return found


def _band_from(squad: SquadTokens, tokens: list[Token]) -> Band:
    """It spreads from the first of them, to neighbours before any others. The seen and the unseen keep apart."""
    joined = [tokens[0]]
    left = [token for token in tokens[1:] if token.unseen == tokens[0].unseen]
    path = ""
    while left:
        pairs = [(inside, outside) for inside in joined for outside in left]
        nearest, newcomer = min(pairs, key=lambda pair: pair[0].hex.distance(pair[1].hex))
        if nearest.hex.distance(newcomer.hex) > FARTHEST_APART:
            break
        for token in joined:
            if token is nearest or token.hex.distance(newcomer.hex) == 1:
                path += line([token.hex, newcomer.hex])
        joined.append(newcomer)
        left = [token for token in left if token is not newcomer]
    return Band(squad, joined, path)


def plates_with(
    all_bands: list[Band], tokens: list[Token], obstacles: list[Box], better_left_clear: list[Box]
) -> list[Plate]:
    """Every plate of the map. A band's speaks for its members, but one who is hurt or has a condition keeps theirs.

    A band's is placed last, since it has the most places to choose from.
    """
    spoken_for = {token.pk for band in all_bands for token in band.tokens if not _has_news(token)}
    own = plates.place([token for token in tokens if token.pk not in spoken_for], obstacles, better_left_clear)
    return own + _place_plates(all_bands, obstacles + [plate.box for plate in own], better_left_clear)


def _has_news(token: Token) -> bool:
    has_lost_health = token.body is not None and token.body.health < token.body.full_health
    return bool(has_lost_health or token.injuries or token.conditions)


def _place_plates(all_bands: list[Band], obstacles: list[Box], better_left_clear: list[Box]) -> list[Plate]:
    """Each band's takes the first of its places that covers nothing."""
    taken = list(obstacles)
    placed = []
    for band in all_bands:
        words = band.squad.short_name
        if band.is_secret:
            words += " · secret"
        width = plates.width_of(words) + 2 * plates.PADDING
        clear = [box for box in _places(band, width) if not any(map(box.overlaps, taken))]
        if clear:
            box = min(clear, key=lambda box: any(map(box.overlaps, better_left_clear)))
            placed.append(Plate(box, words, width // 2, marks=[], is_secret=band.is_secret))
            taken.append(box)
    return placed


def _places(band: Band, width: int) -> list[Box]:
    """Under its lowest member, over its highest, and then to either side of each."""
    upright = plates.GAP + PLATE_ROOM + plates.HEIGHT // 2
    sideways = plates.GAP + PLATE_ROOM + width // 2
    from_the_top = sorted(band.tokens, key=lambda token: (token.y, token.x))
    highest, lowest = from_the_top[0], from_the_top[-1]
    middles = [(lowest.x, lowest.y + upright), (highest.x, highest.y - upright)]
    middles += [(token.x + shift, token.y) for token in from_the_top for shift in (sideways, -sideways)]
    return [Box.around(middle, width, plates.HEIGHT) for middle in middles]
