"""What waits on a viewer: "Needs you" for the GM, and the top of the sheet for a player.

Each list is cached by itself, so an action has only those loaded again that it may have changed.
"""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Prefetch, Q

from campaigns.live.caching import cached
from campaigns.live.tokens import own_rows, rows, rows_but_for_damage
from campaigns.viewer import Viewer
from characters.models import Activity, Character, Debt, HeldTally, Retainer, Skill
from cities.models import Block, CardTable, Stay
from cities.queries import card_tables
from cities.queries.card_tables import ShownTable
from combat.models import Bout, Fight, Fighter
from combat.queries import ability_requests, scene
from combat.queries.ability_requests import ShownRequest
from combat.queries.cards import Steps
from screens.queries import calls
from screens.queries.calls import CalledTest
from threads import queries as thread_queries
from threads.queries import ShownThread
from wares.queries import requests
from wares.queries.requests import Asked, ToAnswer

Ids = tuple[int, ...]

READS = (
    rows(Activity, Block, Bout, Debt, HeldTally, Stay)
    | calls.READS.for_anyone()
    | card_tables.READS
    | scene.READS
    | requests.READS
    | ability_requests.READS
    | thread_queries.READS
)


@dataclass(frozen=True)
class Household:
    employer: str
    applicants: int
    owed: int


@dataclass
class Waiting:
    calls: list[CalledTest]
    fights: list[Fight]
    bouts: list[Bout]
    tables: list[ShownTable]
    leaders: list[Character]
    households: list[Household]
    abilities: list[ShownRequest]
    # For a player alone:
    steps: list[Steps] = field(default_factory=list)
    own_requests: list[Asked] = field(default_factory=list)
    # For the GM alone:
    requests: list[ToAnswer] = field(default_factory=list)
    tallies: list[HeldTally] = field(default_factory=list)
    proposals: dict[Character, list[Activity]] = field(default_factory=dict)
    drafts: list[Character] = field(default_factory=list)
    full_tracks: list[ShownThread] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.count > 0

    @property
    def count(self) -> int:
        return sum(len(matters) for matters in vars(self).values())

    @property
    def has_something_to_roll(self) -> bool:
        has_steps = any(steps.hits or steps.checks or steps.shots or steps.clashes for steps in self.steps)
        return bool(has_steps or self.calls or self.leaders)

    @property
    def has_something_under_way(self) -> bool:
        return bool(self.fights or self.bouts or self.tables or self.households or self.own_requests or self.abilities)


def pending_for(viewer: Viewer, shown: list[Character], players_own: Ids | None = None) -> Waiting:
    """`shown` are the page's characters, loaded with `with_stats()`. A player passes the ids of all that they run."""
    in_play = {character.pk: character for character in shown if character.in_play}
    waiting = Waiting(
        calls=calls.called_tests(viewer, shown, players_own),
        fights=_running_fights(viewer, players_own),
        bouts=_live_bouts(viewer),
        tables=_open_card_tables(viewer),
        leaders=[character for character in shown if character.follower_roll_is_ready],
        households=_households(viewer, in_play),
        abilities=ability_requests.waiting(viewer),
    )
    if viewer.is_gm:
        waiting.requests = requests.to_answer(viewer)
        waiting.tallies = _held_tallies(viewer)
        waiting.drafts = _drafts(viewer)
        waiting.full_tracks = [thread for thread in thread_queries.open_threads(viewer) if thread.needs_the_gm]
        for plan in _proposed_plans(viewer):
            if plan.character.is_npc or plan.character_id in in_play:
                waiting.proposals.setdefault(plan.character, []).append(plan)
    else:
        waiting.steps = [scene.own_steps(viewer, fight.pk) for fight in waiting.fights]
        waiting.own_requests = requests.asked_by(viewer)
    return waiting


def _running_fights(viewer: Viewer, players_own: Ids | None) -> list[Fight]:
    fights = _every_running_fight(viewer)
    if fights and players_own is not None:
        own_ids = _fight_ids_of(viewer, players_own)
        return [fight for fight in fights if fight.pk in own_ids]
    return fights


@cached(rows(Fight), shared=True)
def _every_running_fight(viewer: Viewer) -> list[Fight]:
    """Anyone may see a fight that has started."""
    return list(Fight.objects.filter(campaign=viewer.campaign).running())


@cached(own_rows(Fighter))
def _fight_ids_of(viewer: Viewer, character_ids: Ids) -> set[int]:
    return set(Fighter.objects.filter(character__in=character_ids).order_by().values_list("fight", flat=True))


@cached(rows(Bout), shared=True)
def _live_bouts(viewer: Viewer) -> list[Bout]:
    return list(Bout.objects.filter(campaign=viewer.campaign, stage__in=Bout.LIVE))


def _open_card_tables(viewer: Viewer) -> list[ShownTable]:
    """Showing them reads characters' names, so without this first look every wound would have them loaded again."""
    if _has_card_tables(viewer):
        return card_tables.shown(viewer)
    return []


@cached(rows(CardTable), shared=True)
def _has_card_tables(viewer: Viewer) -> bool:
    return CardTable.exists_in(viewer.campaign)


def _households(viewer: Viewer, employers: dict[int, Character]) -> list[Household]:
    applicants, owed = _applicants_and_wages_owed(viewer, tuple(employers))
    return [
        Household(employers[pk].name, applicants[pk], owed[pk])
        for pk in sorted(employers)
        if applicants[pk] or owed[pk]
    ]


@cached(rows(Retainer, Debt))
def _applicants_and_wages_owed(viewer: Viewer, employers: Ids) -> tuple[Counter[int], Counter[int]]:
    """Each by the employer's id."""
    applicants: Counter[int] = Counter()
    owed: Counter[int] = Counter()
    unsettled = Retainer.objects.filter(Q(payday=None) | Q(owed__gt=0), employer__in=employers)
    for employer, payday, bronze in unsettled.values_list("employer", "payday", "owed"):
        owed[employer] += bronze
        if payday is None:
            applicants[employer] += 1
    for employer, bronze in Debt.objects.filter(employer__in=employers).values_list("employer", "bronze"):
        owed[employer] += bronze
    return applicants, owed


@cached(rows(HeldTally, Character, Skill))
def _held_tallies(viewer: Viewer) -> list[HeldTally]:
    if not HeldTally.exists_in(viewer.campaign):
        return []
    return list(HeldTally.objects.filter(campaign=viewer.campaign).select_related("character", "skill"))


@cached(rows_but_for_damage(Character))
def _drafts(viewer: Viewer) -> list[Character]:
    drafts = Character.objects.open_to(viewer).filter(is_npc=False, status=Character.Status.DRAFT)
    return list(drafts.select_related("player").only("name", "colour", "picture", "campaign", "player__name"))


@cached(rows(Activity, Stay, Block) | rows_but_for_damage(Character))
def _proposed_plans(viewer: Viewer) -> list[Activity]:
    proposed = Activity.objects.filter(campaign=viewer.campaign, approved=False)
    with_names = Prefetch("character", Character.objects.only("name", "colour", "picture", "campaign", "is_npc"))
    return list(proposed.select_related("stay__block").prefetch_related(with_names))
