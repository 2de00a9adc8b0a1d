"""Putting a picture under a fight's grid, lining it up, and taking it away."""

from campaigns.log.action import GM, Action
from campaigns.log.queries import PREP
from campaigns.models import Picture
from combat.models import Fight
from combat.models.layouts import BACKDROP_COLUMNS
from combat.queries.backdrops import SHORTEST_SIDE, backdrop_of
from combat.queries.geometry import WIDTH, Box
from rulebook.errors import RuleError

FIRST_LONGEST_SIDE = 24 * WIDTH


def set_backdrop(action: Action, fight: Fight, picture: Picture) -> None:
    if picture.pk == fight.backdrop_id:
        raise RuleError("That picture is under the grid already.", "picture")
    _place(fight, _first_box(fight, picture))
    fight.backdrop = picture
    fight.save(update_fields=BACKDROP_COLUMNS)
    action.tell(PREP, f"“{fight}” has a new picture under its grid.", GM, about=[fight])


def line_up(action: Action, fight: Fight, picture_id: int, box: Box) -> None:
    """`picture_id` is of the picture that the GM was looking at."""
    backdrop = backdrop_of(fight)
    if not backdrop or backdrop.picture_id != picture_id:
        raise RuleError("That picture is no longer under the grid.")
    if box == backdrop.box:
        raise RuleError("Nothing was changed.")
    _place(fight, box)
    fight.save(update_fields=BACKDROP_COLUMNS)
    action.tell(PREP, f"The picture in “{fight}” is lined up.", GM, about=[fight])


def remove_backdrop(action: Action, fight: Fight) -> None:
    if not fight.backdrop_id:
        raise RuleError("There is no picture under the grid.")
    fight.backdrop = None
    fight.save(update_fields=["backdrop"])
    action.tell(PREP, f"“{fight}” no longer has a picture under its grid.", GM, about=[fight])


def _first_box(fight: Fight, picture: Picture) -> Box:
    """One with the shape of the picture before it takes its place, as the same yard by night would."""
    before = backdrop_of(fight)
    if before and fight.backdrop and fight.backdrop.width * picture.height == fight.backdrop.height * picture.width:
        return before.box
    scale = FIRST_LONGEST_SIDE / max(picture.width, picture.height)
    width, height = (max(SHORTEST_SIDE, round(side * scale)) for side in (picture.width, picture.height))
    return Box.around((0, 0), width, height)


def _place(fight: Fight, box: Box) -> None:
    fight.backdrop_left, fight.backdrop_top = box.left, box.top
    fight.backdrop_width, fight.backdrop_height = box.width, box.height
