"""What a goon or a creature starts with, whether it is then made or only imagined."""

from typing import Any

from campaigns.viewer import Viewer
from characters.models import Character, CreatureKind, Skill, Track
from rulebook.ladder import AnyRank
from rulebook.ranks import APTITUDES


def goon_notches(viewer: Viewer, rank: AnyRank) -> dict[Skill, int]:
    """It has its rank in every Combatant skill."""
    return _by_role(viewer, {Skill.Role.COMBATANT: rank})


def creature_notches(viewer: Viewer, kind: CreatureKind) -> dict[Skill, int]:
    return _by_role(viewer, {Skill.Role.COMBATANT: kind.rank, Skill.Role.ATHLETE: kind.athlete})


def _by_role(viewer: Viewer, ranks: dict[str, int]) -> dict[Skill, int]:
    return {
        skill: viewer.house.ladder[ranks[skill.role]].notches
        for skill in Skill.objects.filter(campaign=viewer.campaign, role__in=ranks)
    }


def creature_columns(kind: CreatureKind) -> dict[str, Any]:
    return {
        "kind": kind,
        "set_health": kind.health,
        "max_injuries": kind.max_injuries,
        "shape": kind.shape,
        "injury_names": kind.names_in_use,
        "size": kind.size,
        "set_speed": kind.speed,
        "set_weight_class": kind.weight_class,
        **dict.fromkeys(APTITUDES, kind.aptitude),
    }


def imagined(viewer: Viewer, notches: dict[Skill, int], **columns: Any) -> Character:
    """A hidden goon with no row. The rules can ask of it all that they ask of one loaded with `with_stats()`."""
    character = Character(campaign=viewer.campaign, is_npc=True, is_goon=True, hidden=True, **columns)
    character.track_list = [Track(skill=skill, notches=count) for skill, count in notches.items()]
    character.injury_list = []
    character.condition_list = []
    return character
