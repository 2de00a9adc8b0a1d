"""What waits on a viewer: "Needs you" for the GM, and the top of the sheet for a player."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models import Sum as Total

from campaigns.models import Campaign
from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from characters.models import Activity, Call, Character, Debt, HeldTally, Retainer
from cities.models import CardTable
from cities.queries import card_tables
from cities.queries.card_tables import ShownTable
from combat.models import Bout, Fight
from combat.queries import cards
from combat.queries.cards import Steps
from combat.queries.fight_state import FightState
from rulebook.skill_tests import Ability
from rulebook.working import Sum


@dataclass(frozen=True)
class CalledTest:
    call: Call
    character: Character
    ability: Ability
    dv: Sum
    odds: Fraction


@dataclass
class Waiting:
    calls: list[CalledTest]
    fights: list[Fight] = field(default_factory=list)
    steps: list[Steps] = field(default_factory=list)
    tallies: list[HeldTally] = field(default_factory=list)
    proposals: dict[Character, list[Activity]] = field(default_factory=dict)
    bouts: list[Bout] = field(default_factory=list)
    tables: list[ShownTable] = field(default_factory=list)
    leaders: list[Character] = field(default_factory=list)
    employers: list[tuple[str, int, int]] = field(default_factory=list)
    """Each name, with its number of applicants and the wages that it owes."""
    drafts: list[Character] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())


def pending_for(viewer: Viewer, loaded: list[Character]) -> Waiting:
    """`loaded` holds whole characters that the page has already, so that the usual page loads none twice."""
    some: dict[str, bool] = next(iter(_what_there_is(viewer)), defaultdict(bool))
    calls, characters = _calls(viewer) if some["calls"] else [], {one.pk: one for one in loaded}
    if missing := {call.character_id for call in calls} - set(characters):
        characters |= Character.objects.open_to(viewer).with_stats().in_bulk(missing)
    waiting = Waiting([_called(call, characters[call.character_id]) for call in calls])
    waiting.fights = _fights(viewer) if some["fights"] else []
    waiting.bouts = _bouts(viewer) if some["bouts"] else []
    waiting.tables = card_tables.shown(viewer) if some["tables"] else []
    waiting.leaders = [one for one in loaded if one.follower_roll_is_ready]
    in_play = {one.pk: one for one in loaded if one.in_play}
    if some["households"] or some["debts"]:
        for pk, applying, arrears, debts in _households(list(in_play)):
            if applying or arrears or debts:
                waiting.employers.append((in_play[pk].name, applying, (arrears or 0) + (debts or 0)))
    if viewer.is_gm:
        waiting.tallies = _held_tallies(viewer) if some["tallies"] else []
        waiting.drafts = _drafts(viewer) if some["drafts"] else []
        for activity in _proposed(viewer) if some["proposals"] else []:
            if activity.character.is_npc or activity.character_id in in_play:
                waiting.proposals.setdefault(activity.character, []).append(activity)
    else:
        fields = [FightState(viewer, fight) for fight in waiting.fights]
        waiting.steps = [cards.steps(one, one.clashes(own_only=True)).mine() for one in fields]
    return waiting


def _called(call: Call, character: Character) -> CalledTest:
    ability, dv = character.ability(call.skill), call.dv
    return CalledTest(call, character, ability, dv, ability.odds(dv.value))


@prepared
def _what_there_is(viewer: Viewer) -> "QuerySet[Campaign, Any]":
    """Most of these lists are empty most of the time, and this one query says which."""
    kinds: dict[str, QuerySet[Any]] = {
        "calls": Call.objects.all(),
        "fights": Fight.objects.running(),
        "bouts": Bout.objects.filter(stage__in=Bout.LIVE),
        "tables": CardTable.objects.all(),
        "households": Retainer.objects.filter(Q(payday=None) | Q(owed__gt=0)),
        "debts": Debt.objects.all(),
    }
    if viewer.is_gm:
        kinds["tallies"] = HeldTally.objects.all()
        kinds["drafts"] = Character.objects.filter(is_npc=False, status=Character.Status.DRAFT)
        kinds["proposals"] = Activity.objects.filter(approved=False)
    found = {name: Exists(rows.filter(campaign=viewer.campaign)) for name, rows in kinds.items()}
    return Campaign.objects.filter(pk=viewer.campaign.pk).order_by().values(**found)


@prepared
def _calls(viewer: Viewer) -> QuerySet[Call]:
    calls = Call.objects.filter(campaign=viewer.campaign).select_related("skill")
    return calls if viewer.is_gm else calls.filter(character__player=viewer.member)


@prepared
def _fights(viewer: Viewer) -> QuerySet[Fight]:
    fights = Fight.objects.seen_by(viewer).running()
    return fights if viewer.is_gm else fights.filter(fighters__character__player=viewer.member).distinct()


@prepared
def _bouts(viewer: Viewer) -> QuerySet[Bout]:
    return Bout.objects.filter(campaign=viewer.campaign, stage__in=Bout.LIVE)


@prepared
def _households(employers: list[int]) -> "QuerySet[Character, Any]":
    debts = Debt.objects.filter(employer=OuterRef("pk")).values("employer").annotate(total=Total("bronze"))
    households = Character.objects.filter(pk__in=employers).order_by("pk").values_list("pk")
    return households.annotate(
        applying=Count("retainers", filter=Q(retainers__payday=None)),
        arrears=Total("retainers__owed"),
        owed_to_leavers=Subquery(debts.values("total")),
    )


@prepared
def _held_tallies(viewer: Viewer) -> QuerySet[HeldTally]:
    return HeldTally.objects.filter(campaign=viewer.campaign).select_related("character", "skill")


@prepared
def _drafts(viewer: Viewer) -> QuerySet[Character]:
    drafts = Character.objects.open_to(viewer).filter(is_npc=False, status=Character.Status.DRAFT)
    return drafts.select_related("player")


@prepared
def _proposed(viewer: Viewer) -> QuerySet[Activity]:
    return Activity.objects.filter(campaign=viewer.campaign, approved=False).select_related("character", "stay__block")
