"""Whom an ability belongs to, as two cells name them: a kind, and a name."""

from characters.models import SpecialAbility
from characters.models.abilities import OWNERS

LINKS_BY_WORD = {link.replace("character", "person"): link for link in OWNERS}
OTHER_WORDS = {"faction": "faith", "fighting style": "style", "armor": "armour", "character": "person", "npc": "person"}
RELATED = (*OWNERS, "skill", "opposing_skill", "condition")
"""All that an ability's cells name."""


def word_for(ability: SpecialAbility) -> str:
    return next(word for word, link in LINKS_BY_WORD.items() if ability.serializable_value(link))
