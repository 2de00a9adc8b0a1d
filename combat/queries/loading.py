"""Where a `FightState` gets its rows: fresh from the database for an action, and from one snapshot for every page.

Both hold the whole fight, secrets included. `FightState` filters them for its viewer.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, Q
from django.shortcuts import get_object_or_404

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from characters.models import Character, Item, Skill, Squad
from characters.queries import stats as character_stats
from combat.models import Blow, Engagement, Fight, Fighter, Hit, Shot
from combat.queries import terrain
from combat.queries.stats import Kit, Stats, kit_of, skill_of, stats_of
from combat.queries.terrain import Layer, Terrain
from rulebook.ground import Ground
from rulebook.house import House

READS = (
    character_stats.READS.for_anyone() | rows(Item, Squad, Fight, Fighter, Engagement, Hit, Blow, Shot) | terrain.READS
)
"""What a fight's snapshot reads, and so whatever is drawn from it."""


class FreshRows:
    """Each fighter has its character, loaded with `with_stats()`. What few actions need is read only when asked for."""

    def __init__(self, fight: Fight, house: House) -> None:
        self.fight = fight
        self._house = house
        self._stats: dict[int, Stats] = {}
        self._skills = combatant_skills(fight.campaign_id)
        self.engagements = list(Engagement.objects.filter(fight=fight))
        fighters = list(Fighter.objects.filter(fight=fight))
        character_ids = [fighter.character_id for fighter in fighters]
        characters = Character.objects.with_stats().select_related("squad").order_by().in_bulk(character_ids)
        # Outside an action, a character may be deleted between the two queries.
        self.fighters = [fighter for fighter in fighters if fighter.character_id in characters]
        for fighter in self.fighters:
            fighter.fight = fight
            fighter.character = characters[fighter.character_id]

    def skill(self, fighter: Fighter) -> Skill:
        return skill_of(fighter.character, self._skills, self.fight.bare, self._house)

    def stats(self, fighter: Fighter) -> Stats:
        if fighter.pk not in self._stats:
            self._stats[fighter.pk] = self.work_out_stats(fighter.pk)
        return self._stats[fighter.pk]

    def work_out_stats(self, fighter_id: int) -> Stats:
        fighter = self._by_id[fighter_id]
        return stats_of(fighter, fighter.character, self.skill(fighter), self.fight.bare, self._house)

    def forget_stats(self, fighter: Fighter) -> None:
        self._stats.pop(fighter.pk, None)

    @cached_property
    def _by_id(self) -> dict[int, Fighter]:
        return {fighter.pk: fighter for fighter in self.fighters}

    def kit(self, fighter: Fighter) -> Kit:
        return kit_of(fighter.character, list(fighter.character.items.select_related("weapon")))

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        return terrain.layers_of(self.fight)

    @cached_property
    def ground(self) -> Ground:
        return terrain.ground_of(self.layers)

    @property
    def hits(self) -> dict[Hit, list[Blow]]:
        blows_by_hit: dict[Hit, list[Blow]] = {}
        for blow in Blow.objects.filter(hit__fight=self.fight).select_related("hit").order_by("hit_id", "pk"):
            blows_by_hit.setdefault(blow.hit, []).append(blow)
        return blows_by_hit

    @property
    def shots(self) -> list[Shot]:
        return list(Shot.objects.filter(fight=self.fight))


@dataclass(frozen=True)
class Snapshot:
    """All that drawing a fight asks for. Every phone unpickles it after every action, so it holds no character."""

    fight: Fight
    fighters: list[Fighter]
    engagements: list[Engagement]
    terrain: Terrain
    shots: list[Shot]
    hits: dict[Hit, list[Blow]]
    stats_by_fighter: dict[int, Stats]
    kits_by_fighter: dict[int, Kit]

    @cached_property
    def ground(self) -> Ground:
        return terrain.ground_of(self.terrain.layers)

    def stats(self, fighter: Fighter) -> Stats:
        return self.stats_by_fighter[fighter.pk]

    def kit(self, fighter: Fighter) -> Kit:
        return self.kits_by_fighter[fighter.pk]


@cached(READS, shared=True)
def snapshot(viewer: Viewer, fight_id: int) -> Snapshot:
    fresh = FreshRows(get_object_or_404(Fight, campaign=viewer.campaign, pk=fight_id), viewer.house)
    items_by_owner = defaultdict(list)
    character_ids = [fighter.character_id for fighter in fresh.fighters]
    for item in Item.objects.filter(owner__in=character_ids).select_related("weapon"):
        items_by_owner[item.owner_id].append(item)
    return Snapshot(
        fight=fresh.fight,
        fighters=[_without_character(fighter) for fighter in fresh.fighters],
        engagements=fresh.engagements,
        terrain=Terrain(fresh.layers, terrain.labels_of(fresh.fight)),
        shots=fresh.shots,
        hits=fresh.hits,
        stats_by_fighter={fighter.pk: fresh.stats(fighter) for fighter in fresh.fighters},
        kits_by_fighter={
            fighter.pk: kit_of(fighter.character, items_by_owner[fighter.character_id]) for fighter in fresh.fighters
        },
    )


def known_terrain(viewer: Viewer, fight_id: int) -> Terrain:
    """Of a fight that the viewer may see. A player's has no secret label, and names no secret condition."""
    whole = snapshot(viewer, fight_id).terrain
    if viewer.is_gm:
        return whole
    return whole.as_players_know()


def _without_character(fighter: Fighter) -> Fighter:
    return Fighter(**{column.attname: getattr(fighter, column.attname) for column in Fighter._meta.concrete_fields})


def combatant_skills(campaign_id: int) -> list[Skill]:
    return list(Skill.objects.filter(campaign=campaign_id, role=Skill.Role.COMBATANT))


def lurks(character: Character) -> bool:
    """Whether the character is out of sight, or yet to arrive, in a fight that is going on."""
    parts = Fighter.objects.filter(character=character, fight__round__gt=0, fight__over=False)
    return parts.filter(Q(hidden=True) | Q(arrives__gt=F("fight__round"))).exists()


def fights_in_the_open(character: Character) -> bool:
    """Whether players can see the character in a fight that is going on."""
    parts = Fighter.objects.filter(character=character, fight__round__gt=0, fight__over=False)
    return parts.filter(hidden=False, arrives__lte=F("fight__round")).exists()
