"""The lists on a sheet. A wound redraws most of its regions, and each of these is cached so that it is not read again.

Pass only someone whose sheet the viewer may read.
"""

from campaigns.live.caching import cached
from campaigns.live.tokens import own_rows, rows
from campaigns.viewer import Viewer
from characters.models import Armour, Call, Career, Character, Faction, Item, Skill, Style, Trade, Weapon
from characters.queries import styles
from characters.queries.ties import factions_on_the_sheet

_CAREER_READS = own_rows(Career) | rows(Trade)
_FACTION_READS = own_rows(Character.memberships.through, Character.public_memberships.through) | rows(Faction)
_STYLE_READS = own_rows(Character.styles.through) | styles.READS
LIFE_READS = _CAREER_READS | _FACTION_READS | _STYLE_READS


@cached(rows(Skill), shared=True)
def every_skill(viewer: Viewer) -> list[Skill]:
    return list(Skill.objects.filter(campaign=viewer.campaign).only("name", "aptitude"))


@cached(own_rows(Call))
def calls_by_skill(viewer: Viewer, character_id: int) -> dict[int, Call]:
    """The first of each skill, which is answered first."""
    calls = list(Call.objects.filter(character=character_id))
    return {call.skill_id: call for call in reversed(calls)}


@cached(_CAREER_READS)
def careers(viewer: Viewer, character_id: int) -> list[Career]:
    return list(Career.objects.filter(character=character_id).select_related("trade"))


@cached(_FACTION_READS)
def factions(viewer: Viewer, character_id: int, is_npc: bool) -> list[Faction]:
    return list(factions_on_the_sheet(viewer, character_id, is_npc))


@cached(_STYLE_READS)
def fighting_styles(viewer: Viewer, character_id: int) -> list[Style]:
    return styles.with_weapon_sets(Style.objects.filter(fighters=character_id))


@cached(own_rows(Item) | rows(Weapon, Armour, Skill))
def items(viewer: Viewer, character_id: int) -> list[Item]:
    return list(Item.objects.filter(owner=character_id).with_things())
