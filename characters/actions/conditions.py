"""Putting conditions on, and taking them off. Each keeps the characters' `condition_list` up to date."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db import models

from campaigns.log.action import GM, GM_IN_FULL, Action, Audience
from characters.models import AppliedCondition, Character, Condition
from characters.models.conditions import COUNTED, MOST_LENGTH, Lasts, duration
from characters.queries.audiences import onlookers
from characters.queries.names import listed
from rulebook.errors import RuleError


def apply(
    action: Action,
    characters: Iterable[Character],
    condition: Condition,
    *,
    lasts: str | None = None,
    length: int | None = None,
    secret: bool | None = None,
) -> list[AppliedCondition]:
    """Whoever has it already has it renewed, as secret as it was. What else is not given is as it usually is."""
    lasts = lasts or condition.lasts
    length = _length(condition, lasts, length)
    applied = [_put_on(action, character, condition, lasts, length, secret) for character in characters]
    _tell(action, applied, f"{condition} {duration(lasts, length)}")
    return applied


def cause(action: Action, character: Character, condition: Condition) -> None:
    """As an ability or a tonic does. It never shortens one that they have, and shows if it usually does."""
    had = character.applied(condition)
    if not had:
        apply(action, [character], condition)
        return
    had.secret = had.secret and condition.secret
    if had.outlasts(condition.lasts, condition.length, action.today):
        had.save(update_fields=["secret"])
        _tell(action, [had], f"already {condition}")
    else:
        apply(action, [character], condition)


def _length(condition: Condition, lasts: str, given: int | None) -> int | None:
    if lasts not in COUNTED:
        return None
    if given is None and lasts == condition.lasts:
        given = condition.length
    if given is None or not 1 <= given <= MOST_LENGTH:
        raise RuleError(f"Say how many {lasts}, from 1 to {MOST_LENGTH}.", "length")
    return given


def _put_on(
    action: Action, character: Character, condition: Condition, lasts: str, length: int | None, secret: bool | None
) -> AppliedCondition:
    if secret is None:
        secret = character.would_have_in_secret(condition)
    applied = character.applied(condition)
    if applied is None:
        applied = AppliedCondition(campaign=action.campaign, character=character, condition=condition)
        character.condition_list.append(applied)
    applied.secret = secret
    applied.lasts = lasts
    applied.rounds_left = None
    applied.ends_on = None
    if lasts == Lasts.ROUNDS:
        applied.rounds_left = length
    elif lasts == Lasts.DAYS and length:
        applied.ends_on = action.today + length
    applied.save()
    return applied


def remove(action: Action, characters: Iterable[Character], condition: Condition) -> list[AppliedCondition]:
    """Take it off those of them who have it, and return what was taken off.

    It refuses nothing, since a refusal would tell a player who has a secret one.
    """
    removed = [applied for character in characters if (applied := character.applied(condition))]
    end(action, removed)
    return removed


def end(
    action: Action,
    ended: Iterable[AppliedCondition],
    also_about: Sequence[models.Model] = (),
    to: Audience | None = None,
) -> None:
    """The one way for conditions to go, by hand or by running out. Pass rows of a character's `condition_list`."""
    by_condition: dict[Condition, list[AppliedCondition]] = defaultdict(list)
    for applied in list(ended):
        by_condition[applied.condition].append(applied)
        applied.character.condition_list.remove(applied)
    ids = [applied.pk for rows in by_condition.values() for applied in rows]
    if ids:
        AppliedCondition.objects.filter(pk__in=ids).delete()
    for condition, rows in by_condition.items():
        _tell(action, rows, f"no longer {condition}", also_about=also_about, to=to)


def reveal(action: Action, characters: Iterable[Character], condition: Condition) -> None:
    applied = [character.applied(condition) for character in characters]
    secrets = [row for row in applied if row and row.secret]
    if not secrets:
        raise RuleError("That is no secret any more.")
    for row in secrets:
        row.secret = False
        row.save(update_fields=["secret"])
    action.mark_as_reveal()
    _tell(action, secrets, str(condition), opening="It comes out that ")


def who_is_told(applied: AppliedCondition) -> Audience:
    if applied.secret or applied.character.hides_conditions:
        return GM
    return onlookers(applied.character)


def _tell(
    action: Action,
    rows: list[AppliedCondition],
    state: str,
    opening: str = "",
    also_about: Sequence[models.Model] = (),
    to: Audience | None = None,
) -> None:
    """That their bearers are in that `state`. Players hear of a goon by its alias."""
    by_audience = defaultdict(list)
    for applied in rows:
        by_audience[to or who_is_told(applied)].append(applied.character)
    for audience, bearers in by_audience.items():
        verb = "is" if len(bearers) == 1 else "are"
        in_full = f"{opening}{listed(bearers)} {verb} {state}."
        in_public = f"{opening}{listed([bearer.public_name for bearer in bearers])} {verb} {state}."
        about = [*bearers, *also_about]
        if audience == GM or in_public == in_full:
            action.tell("condition", in_full, audience, about=about)
        else:
            action.tell("condition", in_full, GM_IN_FULL, about=about)
            action.tell("condition", in_public, replace(audience, gm=False), about=about)
