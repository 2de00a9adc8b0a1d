"""Planning downtime. What a player plans is a proposal, until the GM approves it."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import PermissionDenied

from campaigns.log.action import Action
from characters.models import Activity, Character, Skill
from characters.queries.audiences import privately
from characters.queries.training import usual_label
from characters.wording import counted
from rulebook.errors import RuleError

MOST_IN_A_QUEUE = 30


def _tell(action: Action, character: Character, text: str) -> None:
    action.tell("plan", text, privately(character), about=[character])


def plan(
    action: Action, character: Character, kind: Activity.Kind, label: str, days: int, waiver: str = "", **values: Any
) -> Activity:
    """Add an activity to the end of a character's queue. A `waiver` says what it does without."""
    positions = list(character.activities.values_list("position", flat=True))
    if not character.in_play:
        raise RuleError(f"{character} is not in play.", "who")
    if len(positions) >= MOST_IN_A_QUEUE:
        raise RuleError(f"{character} has {MOST_IN_A_QUEUE} things planned. Drop one first.", "who")
    verb = "plans" if action.is_gm else "proposes"
    what = f"“{label}” {waiver}".rstrip()
    _tell(action, character, f"{character} {verb} {what}, for {counted(days, 'day')}.")
    return Activity.objects.create(
        campaign=action.campaign,
        character=character,
        kind=kind,
        label=label[:200],
        days=days,
        position=max(positions, default=0) + 1,
        approved=action.is_gm,
        **values,
    )


def plan_other(action: Action, character: Character, label: str, days: int) -> None:
    """Whatever the label says, which the rules know nothing of. With no label, it is plain rest."""
    if label:
        plan(action, character, Activity.Kind.OTHER, label, days)
    else:
        plan(action, character, Activity.Kind.REST, "Rest", days)


def train(action: Action, character: Character, skill: Skill, fee: int | None = None, track_label: str = "") -> None:
    """Only the GM may set a fee. A player's is ignored, and follows the house rule."""
    if not action.is_gm:
        fee = None
    if character.track(skill).notches == action.house.ladder.top:
        raise RuleError(f"{character} is at the top in {skill}.", "skill")
    track_label = track_label or usual_label(character, skill)
    label = f"Train {skill}"
    if track_label:
        label += f" ({track_label})"
    days = action.house.training_days
    plan(action, character, Activity.Kind.TRAIN, label, days, skill=skill, fee=fee, track_label=track_label)


def approve(action: Action, character: Character, shown: Collection[str] = ()) -> None:
    """`shown` holds the ids of the proposals that the GM was looking at. One made since is not approved unseen."""
    proposed = character.activities.filter(approved=False)
    if shown and any(str(activity.pk) not in shown for activity in proposed):
        raise RuleError(f"{character}'s proposals have just changed. Look them over again, then approve.")
    labels = ", ".join(activity.quoted for activity in proposed)
    if not proposed.update(approved=True):
        raise RuleError(f"{character} has nothing waiting for approval.")
    _tell(action, character, f"The GM approves {character}'s plans: {labels}.")


def change(action: Action, activity: Activity, days: int | None, fee: int | None) -> None:
    """The GM's figures. Setting them approves a proposal too."""
    if days and activity.has_own_length:
        if days <= activity.done:
            raise RuleError(f"{activity.done} days are done already. Give more, or drop it.", "days")
        if days != activity.days:
            activity.days = days
            activity.set_by_gm = True
    if activity.has_fee_to_pay:
        activity.fee = fee
    activity.approved = True
    activity.save()
    terms = f"{activity.days} days"
    if activity.fee is not None:
        terms += f" and a fee of {action.coins(activity.fee)}"
    _tell(action, activity.character, f"The GM sets {activity} to {terms}.")


def set_paused(action: Action, activity: Activity, paused: bool) -> None:
    activity.paused = paused
    activity.save(update_fields=["paused"])
    _tell(action, activity.character, f"{activity} is {'paused' if paused else 'resumed'}.")


def put_first(action: Action, activity: Activity) -> None:
    """Whatever was under way keeps its days, and goes on afterwards."""
    activity.position = min(activity.character.activities.values_list("position", flat=True)) - 1
    activity.paused = False
    activity.save(update_fields=["position", "paused"])
    _tell(action, activity.character, f"{activity} comes first.")


def drop(action: Action, activity: Activity) -> None:
    if activity.approved and not action.is_gm:
        raise PermissionDenied("Only the GM can drop a plan that has been approved.")
    _tell(action, activity.character, f"{activity} is dropped.")
    activity.delete()


def retime_training(action: Action, old_days: int) -> None:
    """After a change of house rules, for training that followed the rule. What has had its days ends tomorrow."""
    for activity in Activity.objects.filter(campaign=action.campaign, kind=Activity.Kind.TRAIN, set_by_gm=False):
        if activity.days == max(old_days, activity.done + 1):
            activity.days = max(action.house.training_days, activity.done + 1)
        else:  # It was set by hand before that was recorded.
            activity.set_by_gm = True
        activity.save(update_fields=["days", "set_by_gm"])
