"""What is always true of a fight."""

from collections.abc import Iterator
from itertools import combinations, groupby

from django.db.models import Count, F, Q
from django.db.models.functions import Greatest

from campaigns.log.invariants import Breach, Cause, change_among, change_to, invariant
from campaigns.models import Campaign
from combat.models import Blow, Engagement, Fight, Fighter, GroundKind, Patch, Shot, Wall
from combat.models.ground import stands_on
from combat.queries import lining_up
from rulebook.battle import turns
from rulebook.ground import covered, gap

ROUND_MARKS = ("shot_in", "clashed_in", "fought_in", "left_in", "freed_in", "checked_in")


def _facing(fight: Fight, first: Fighter, second: Fighter, doing: str, cause: Cause) -> Iterator[Breach]:
    """Two who trade blows are on opposite sides, and in sight."""
    if first.side == second.side:
        causes = [cause, change_to(first, "side"), change_to(second, "side")]
        yield Breach(f"{first} would be {doing} {second}, who is on the same side", causes)
    for fighter in (first, second):
        if not fighter.is_in_sight(fight.round):
            causes = [cause, change_to(fighter, "hidden", "arrives")]
            yield Breach(f"{first} would be {doing} {second}, with {fighter} out of sight", causes)


def _gap(first: Fighter, second: Fighter) -> int:
    return gap(first.hex, first.character.size, second.hex, second.character.size)


def _moved_or_resized(fighter: Fighter) -> list[Cause]:
    return [change_to(fighter, "q", "r"), change_to(fighter.character, "size")]


@invariant
def large_bodies_overlap_nobody(campaign: Campaign) -> Iterator[Breach]:
    """The database itself keeps two from the same centre."""
    large = Fighter.objects.filter(campaign=campaign, fight__over=False, fight__has_map=True, character__size__gt=0)
    fighters = Fighter.objects.filter(fight__in=large.values("fight")).select_related("character")
    for _, in_one_fight in groupby(fighters.order_by("fight_id", "pk"), key=lambda fighter: fighter.fight_id):
        for first, second in combinations(in_one_fight, 2):
            if not _gap(first, second):
                causes = [*_moved_or_resized(first), *_moved_or_resized(second)]
                yield Breach(f"{first} and {second} would stand on the same hex", causes)


@invariant
def engagements_are_as_play_makes_them(campaign: Campaign) -> Iterator[Breach]:
    engagements = Engagement.objects.filter(campaign=campaign, fight__over=False)
    pairs: set[frozenset[Fighter]] = set()
    for engagement in engagements.select_related("fight", "attacker__character", "defender__character"):
        fight, attacker, defender = engagement.fight, engagement.attacker, engagement.defender
        made = change_to(engagement)
        yield from _facing(fight, attacker, defender, "engaged with", made)
        if (pair := frozenset((attacker, defender))) in pairs:
            yield Breach(f"{attacker} and {defender} would be engaged twice", [made])
        pairs.add(pair)
        if fight.has_map and _gap(attacker, defender) > engagement.distance:
            causes = [made, *_moved_or_resized(attacker), *_moved_or_resized(defender)]
            yield Breach(f"{attacker} and {defender} would be engaged from too far apart", causes)
        if attacker.shaken:
            causes = [made, change_to(attacker, "shaken")]
            yield Breach(f"{attacker} would have engaged {defender} while refusing to fight", causes)
        for fighter in (attacker, defender):
            if turns.has_just_got_free(fighter, fight):
                causes = [made, change_to(fighter, "freed_in")]
                yield Breach(f"{fighter} would be engaged just after getting free", causes)


@invariant
def blows_wait_only_between_foes_in_a_running_fight(campaign: Campaign) -> Iterator[Breach]:
    shots = Shot.objects.filter(campaign=campaign).select_related("fight", "shooter__character", "target__character")
    blows = Blow.objects.filter(campaign=campaign).select_related(
        "hit__fight", "striker__character", "victim__character"
    )
    waiting = [(shot.fight, shot.shooter, shot.target, "shooting at", change_to(shot)) for shot in shots]
    waiting += [(blow.hit.fight, blow.striker, blow.victim, "hitting", change_to(blow)) for blow in blows]
    for fight, attacker, victim, doing, made in waiting:
        yield from _facing(fight, attacker, victim, doing, made)
        if fight.over:
            causes = [made, change_to(fight, "over")]
            yield Breach(f"{attacker} would still be {doing} {victim} in a fight that is over", causes)


@invariant
def nobody_stands_on_blocked_ground_or_has_acted_ahead_of_time(campaign: Campaign) -> Iterator[Breach]:
    is_blocked = stands_on(Wall.objects.all()) | stands_on(Patch.objects.filter(kind__blocked=True))
    fighters = Fighter.objects.filter(campaign=campaign, fight__over=False).select_related("fight", "character")
    fighters = fighters.annotate(is_blocked=is_blocked, last_round=Greatest(*ROUND_MARKS))
    for fighter in fighters.filter(Q(is_blocked=True) | Q(last_round__gt=F("fight__round"))):
        if fighter.is_blocked:
            causes = [*_painting_under(fighter), change_among(GroundKind), *_moved_or_resized(fighter)]
            yield Breach(f"{fighter} would stand on a blocked hex", causes)
        if fighter.last_round > fighter.fight.round:
            causes = [change_to(fighter, *ROUND_MARKS)]
            yield Breach(f"{fighter} would have acted in a round that has not begun", causes)


def _painting_under(fighter: Fighter) -> Iterator[Cause]:
    for q, r in sorted(covered(fighter.hex, fighter.character.size)):
        yield change_among(Wall, fight_id=fighter.fight_id, q=q, r=r)
        yield change_among(Patch, fight_id=fighter.fight_id, q=q, r=r)


@invariant
def a_fight_is_not_overfull_or_over_before_it_starts(campaign: Campaign) -> Iterator[Breach]:
    fights = Fight.objects.filter(campaign=campaign)
    for fight in fights.filter(over=False).alias(size=Count("fighters")).filter(size__gt=lining_up.MOST_FIGHTERS):
        causes = [change_among(Fighter, fight_id=fight.pk)]
        yield Breach(f"“{fight}” would hold more than {lining_up.MOST_FIGHTERS} fighters", causes)
    for fight in fights.filter(over=True, round=0):
        yield Breach(f"“{fight}” would be over without having started", [change_to(fight, "over")])
