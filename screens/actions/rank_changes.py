"""What is stored and depends on the six ranks: what stands in the way of changing them, and what must follow."""

from django.db.models import F

from campaigns.log.action import Action
from characters.models import Activity, Call, Skill, Track
from characters.queries.audiences import privately
from combat.models import Bout, Fighter
from herblore.models import Brew
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.herblore import most_herbs
from rulebook.ladder import LAST, Ladder

MOST_NAMED = 6


def require_room_for(action: Action, ladder: Ladder) -> None:
    _require_nobody_past_the_top(action, ladder)
    _require_no_test_half_rolled(action, ladder)
    _require_no_clash_half_rolled(action, ladder)


def follow(action: Action, before: Ladder) -> None:
    """Once the new ranks are stored, and tallies settled."""
    _rank_rivals_again(action)
    if action.house.ladder.top < before.top:
        _warn_of_training_at_the_top(action)
    if _figures(action.house.ladder) != _figures(before):
        _warn_of_bets(action)
        _warn_of_brews(action, before)


def _figures(ladder: Ladder) -> list[tuple[int, Pool, int]]:
    return [(rank.notches, rank.pool, rank.dv) for rank in ladder]


def _warn_of_bets(action: Action) -> None:
    for bout in Bout.objects.filter(campaign=action.campaign, stage__in=Bout.LIVE, bets__isnull=False).distinct():
        action.tell("arena", f"The bets on {bout} keep the odds at which they were placed.")


def _warn_of_brews(action: Action, before: Ladder) -> None:
    """The brew goes unnamed, since its effect may be hidden."""
    brews = Brew.objects.filter(campaign=action.campaign).select_related("activity__character")
    for brew in brews.prefetch_related("activity__character__tracks__skill"):
        chemist = brew.activity.character
        notches = chemist.notches_as(Skill.Role.CHEMIST)
        if most_herbs(notches, action.house.ladder) < brew.herbs <= most_herbs(notches, before):
            rank = action.house.ladder.of(notches).label
            text = f"{chemist}'s brew will still be finished, though at {rank} they could not plan it again."
            action.tell("plan", text, privately(chemist), about=[chemist])


def _require_nobody_past_the_top(action: Action, ladder: Ladder) -> None:
    past = Track.objects.filter(campaign=action.campaign, notches__gt=ladder.top)
    tracks = list(past.select_related("character", "skill").order_by("-notches", "pk")[:MOST_NAMED])
    if not tracks:
        return
    names = ", ".join(f"{track.character} ({track.notches} in {track.skill})" for track in tracks)
    if more := past.count() - len(tracks):
        names += f" and {more} more"
    raise RuleError(
        f"A top of {ladder.top} would take notches from {names}. "
        f"Keep it at {tracks[0].notches} or more, or first lower their notches on their sheets.",
        f"notches_{LAST}",
    )


def _require_no_test_half_rolled(action: Action, ladder: Ladder) -> None:
    for call in Call.objects.filter(campaign=action.campaign, rival_dice__isnull=False):
        pool = action.house.ladder[call.rank].pool
        if ladder[call.rank].pool != pool:
            raise RuleError(
                f"{call.rival} has rolled {pool} against {call.character}, who is yet to roll. "
                "Finish that test or withdraw it first.",
                f"dice_{call.rank}",
            )


def _require_no_clash_half_rolled(action: Action, ladder: Ladder) -> None:
    waiting = Fighter.objects.filter(campaign=action.campaign, fight__over=False, rolled_ahead__isnull=False)
    for fighter in waiting:
        tracks = fighter.character.tracks.filter(skill__role=Skill.Role.COMBATANT)
        for notches in [0, *tracks.values_list("notches", flat=True)]:
            if ladder.of(notches).pool != action.house.ladder.of(notches).pool:
                raise RuleError(
                    f"{fighter}'s dice in {fighter.fight} are waiting for another player's. Finish that clash first."
                )


def _rank_rivals_again(action: Action) -> None:
    """A called test holds its rival's rank. One who has rolled keeps the rank that made the throw."""
    calls = Call.objects.filter(campaign=action.campaign, rival__isnull=False, rival_dice=None)
    for call in calls.select_related("rival", "rival_skill").prefetch_related("rival__tracks"):
        assert call.rival
        assert call.rival_skill
        rank = call.rival.ability(call.rival_skill, action.house).rank
        if rank != call.rank:
            call.rank = rank
            call.save(update_fields=["rank"])


def _warn_of_training_at_the_top(action: Action) -> None:
    """It is left in the queue, so that raising the top again before a day passes loses nothing."""
    at_the_top = Activity.objects.filter(
        campaign=action.campaign,
        kind=Activity.Kind.TRAIN,
        character__tracks__skill=F("skill"),
        character__tracks__notches=action.house.ladder.top,
    )
    for activity in at_the_top.select_related("character", "skill"):
        character = activity.character
        text = f"{character} is now at the top in {activity.skill}, so that training will be given up."
        action.tell("plan", text, privately(character), about=[character])
