"""Many NPCs at once, for tests of long lists."""

from campaigns.log.action import acting
from characters.models import Character


def add_crowd(cast, count, first=1):
    """They are called Extra 1, Extra 2 and so on."""
    names = [f"Extra {number}" for number in range(first, first + count)]
    with acting(cast.gm.member):
        Character.objects.bulk_create(Character(campaign=cast.campaign, name=name, is_npc=True) for name in names)
