"""Who is told of what happens to a character."""

from collections.abc import Callable

from campaigns.log.action import EVERYONE, GM, Audience
from characters.models import Character

OUT_OF_SIGHT: list[Callable[[Character], bool]] = []
"""Each says whether a character is being kept from the table's sight. The apps above this one add theirs at start."""
IN_THE_OPEN: list[Callable[[Character], bool]] = []
"""The same, for whether a hidden NPC stands where players see it."""


def openly(character: Character) -> Audience:
    """For what anyone at the table would see. They may know someone well, and not know that they lurk nearby."""
    if character.status in (Character.Status.DRAFT, Character.Status.APPLICANT):
        return privately(character)
    if character.hidden:
        return GM
    if any(is_out_of_sight(character) for is_out_of_sight in OUT_OF_SIGHT):
        return privately(character)
    return EVERYONE


def onlookers(character: Character) -> Audience:
    """As `openly`, for a line that names a hidden NPC only by its `public_name`."""
    if character.hidden and any(is_in_the_open(character) for is_in_the_open in IN_THE_OPEN):
        return EVERYONE
    return openly(character)


def privately(character: Character) -> Audience:
    """For what stands on the sheet: its player and the GM."""
    return Audience(player_id=character.player_id)
