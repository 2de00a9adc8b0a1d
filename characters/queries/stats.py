"""Characters with their stats, loaded once for all the regions of a page."""

from campaigns.live.caching import cached
from campaigns.live.tokens import own_rows, rows
from campaigns.viewer import Viewer
from characters.models import (
    AppliedCondition,
    Armour,
    Character,
    Condition,
    CreatureKind,
    Injury,
    Retainer,
    Skill,
    Track,
    Weapon,
)

CONDITION_READS = own_rows(AppliedCondition) | rows(Condition, Condition.skills.through, Skill)
"""What `condition_list` reads."""
READS = own_rows(Character, Track, Injury, Retainer) | rows(Skill, Weapon, Armour, CreatureKind) | CONDITION_READS
"""What `with_stats()` reads."""


@cached(READS)
def characters_with_stats(viewer: Viewer, character_ids: tuple[int, ...]) -> dict[int, Character]:
    """Those of them that the viewer may use, by id and in the order of their names."""
    found = Character.objects.open_to(viewer).filter(pk__in=character_ids).with_stats()
    return {character.pk: character for character in found}
