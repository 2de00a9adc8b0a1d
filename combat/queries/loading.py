"""The queries behind a `Field`."""

from django.db.models import F, Q, QuerySet, prefetch_related_objects

from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from characters.models import Character, Skill
from combat.models import Engagement, Fight, Fighter, Hit, Shot, Wall


def fighters(viewer: Viewer, fight: Fight) -> list[Fighter]:
    """Those whom the viewer can see, each with its whole character."""
    found = _fighters(viewer, fight.pk, fight.round)
    characters = {one.pk: one for one in _characters([fighter.character_id for fighter in found])}
    found = [fighter for fighter in found if fighter.character_id in characters]  # One may be deleted meanwhile.
    for fighter in found:
        fighter.fight, fighter.character = fight, characters[fighter.character_id]
    return found


def hits(fight: Fight) -> list[Hit]:
    found = _hits(fight.pk)
    prefetch_related_objects(found, "blows")
    return found


def lurks(character: Character) -> bool:
    """Whether the character is out of sight, or yet to arrive, in a fight that is going on."""
    return bool(_unseen_parts(character.pk))


@prepared
def _unseen_parts(character: int) -> "QuerySet[Fighter, int]":
    parts = Fighter.objects.filter(character=character, fight__round__gt=0, fight__over=False)
    return parts.filter(Q(hidden=True) | Q(arrives__gt=F("fight__round"))).values_list("pk", flat=True)


@prepared
def _fighters(viewer: Viewer, fight: int, round_: int) -> QuerySet[Fighter]:
    everyone = Fighter.objects.filter(fight=fight)
    seen = Q(hidden=False) | Q(character__player=viewer.member)
    return everyone if viewer.is_gm else everyone.filter(seen, arrives__lte=round_)


@prepared
def _characters(ids: list[int]) -> QuerySet[Character]:
    return Character.objects.filter(pk__in=ids).with_stats()


@prepared
def _hits(fight: int) -> QuerySet[Hit]:
    return Hit.objects.filter(fight=fight)


@prepared
def engagements(fight: int) -> QuerySet[Engagement]:
    return Engagement.objects.filter(fight=fight)


@prepared
def shots(fight: int) -> QuerySet[Shot]:
    return Shot.objects.filter(fight=fight)


@prepared
def walls(fight: int) -> "QuerySet[Wall, tuple[int, int]]":
    return Wall.objects.filter(fight=fight).values_list("q", "r")


@prepared
def combatant_skills(viewer: Viewer) -> QuerySet[Skill]:
    return Skill.objects.filter(campaign=viewer.campaign, role=Skill.Role.COMBATANT)
