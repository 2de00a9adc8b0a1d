"""What waits on a viewer: "Needs you" for the GM, and the top of the sheet for a player."""

from dataclasses import dataclass, field
from fractions import Fraction

from django.db import models
from django.db.models import Count, Q

from campaigns.viewer import Viewer
from characters.models import Activity, Call, Character, HeldTally, Retainer
from cities import card_tables
from cities.card_tables import ShownTable
from combat import cards
from combat.cards import Steps
from combat.field import Field
from combat.models import Bout, Fight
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


def on(viewer: Viewer, loaded: list[Character]) -> Waiting:
    """`loaded` holds whole characters that the page has already, so that the usual page loads none twice."""
    mine = Character.objects.open_to(viewer)
    calls = list(Call.objects.filter(campaign=viewer.campaign, character__in=mine).select_related("skill"))
    characters = {one.pk: one for one in loaded}
    if missing := {call.character_id for call in calls} - set(characters):
        characters |= mine.whole().in_bulk(missing)
    waiting = Waiting([_called(call, characters[call.character_id]) for call in calls])
    waiting.bouts = list(Bout.objects.filter(campaign=viewer.campaign, stage__in=[Bout.Stage.OPEN, Bout.Stage.RUNNING]))
    waiting.tables = card_tables.shown(viewer)
    waiting.leaders = [one for one in loaded if one.follower_roll_is_ready]
    in_play = {one.pk: one for one in loaded if one.in_play}
    households = Retainer.objects.filter(employer__in=in_play).order_by("employer").values_list("employer")
    totals = households.annotate(applying=Count("pk", filter=Q(payday=None)), arrears=models.Sum("owed"))
    waiting.employers = [(in_play[pk].name, applying, owed) for pk, applying, owed in totals if applying or owed]
    if viewer.is_gm:
        waiting.tallies = list(HeldTally.objects.filter(campaign=viewer.campaign).select_related("character", "skill"))
        waiting.drafts = list(mine.filter(is_npc=False, status=Character.Status.DRAFT).select_related("player"))
        for activity in Activity.objects.filter(campaign=viewer.campaign, approved=False).select_related("character"):
            if activity.character.is_npc or activity.character_id in in_play:
                waiting.proposals.setdefault(activity.character, []).append(activity)
        waiting.fights = list(Fight.objects.seen_by(viewer).running())
    else:
        waiting.fights = list(Fight.objects.seen_by(viewer).running().filter(fighters__character__in=mine).distinct())
        fields = [Field(viewer, fight) for fight in waiting.fights]
        waiting.steps = [cards.steps(one, one.clashes()).mine() for one in fields]
    return waiting


def _called(call: Call, character: Character) -> CalledTest:
    ability, dv = character.ability(call.skill), call.dv
    return CalledTest(call, character, ability, dv, ability.odds(dv.value))
