"""Who is told of what happens to a character."""

from campaigns.action import EVERYONE, GM, Audience
from characters.models import Character


def openly(character: Character) -> Audience:
    """For what anyone at the table would see."""
    if character.status in (Character.Status.DRAFT, Character.Status.APPLICANT):
        return privately(character)
    return GM if character.hidden else EVERYONE


def privately(character: Character) -> Audience:
    """For what stands on the sheet: its player and the GM."""
    return Audience(player_id=character.player_id)
