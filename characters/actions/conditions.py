"""Putting conditions on, and taking them off. Each keeps the characters' `condition_list` up to date."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import models

from campaigns.log.action import GM, Action, Audience
from characters.models import AppliedCondition, Character, Condition
from characters.models.conditions import COUNTED, MOST_LENGTH, Lasts, duration
from characters.queries.audiences import openly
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
    """Whoever has it already has it renewed. What is not given is as the condition usually is."""
    lasts = lasts or condition.lasts
    length = _length(condition, lasts, length)
    applied = [_put_on(action, character, condition, lasts, length, secret) for character in characters]
    for audience, bearers in _by_audience(applied).items():
        text = f"{_they_are(bearers)} {condition} {duration(lasts, length)}."
        action.tell("condition", text, audience, about=bearers)
    return applied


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
    applied = character.applied(condition)
    if applied is None:
        applied = AppliedCondition(campaign=action.campaign, character=character, condition=condition, secret=True)
        character.condition_list.append(applied)
    if secret is None:  # What the players already know of stays known.
        secret = condition.secret and applied.secret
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
        for audience, bearers in _by_audience(rows, to).items():
            action.tell(
                "condition", f"{_they_are(bearers)} no longer {condition}.", audience, about=[*bearers, *also_about]
            )


def reveal(action: Action, characters: Iterable[Character], condition: Condition) -> None:
    applied = [character.applied(condition) for character in characters]
    secrets = [row for row in applied if row and row.secret]
    if not secrets:
        raise RuleError("That is no secret any more.")
    for row in secrets:
        row.secret = False
        row.save(update_fields=["secret"])
    action.mark_as_reveal()
    for audience, bearers in _by_audience(secrets).items():
        action.tell("condition", f"It comes out that {_they_are(bearers)} {condition}.", audience, about=bearers)


def who_is_told(applied: AppliedCondition) -> Audience:
    if applied.secret:
        return GM
    return openly(applied.character)


def _by_audience(rows: list[AppliedCondition], to: Audience | None = None) -> dict[Audience, list[Character]]:
    bearers = defaultdict(list)
    for applied in rows:
        bearers[to or who_is_told(applied)].append(applied.character)
    return bearers


def _they_are(bearers: list[Character]) -> str:
    verb = "is" if len(bearers) == 1 else "are"
    return f"{listed(bearers)} {verb}"
