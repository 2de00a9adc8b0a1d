"""Giving and taking fighting styles. A style's name is also a label on the Combatant skill that it belongs to."""

from collections.abc import Collection

from campaigns.log.action import Action
from characters.actions import tallies
from characters.models import Character, Style
from characters.models.progress import LONGEST_LABELS
from characters.queries.audiences import privately
from rulebook.errors import RuleError


def give(action: Action, character: Character, style: Style) -> None:
    if character.styles.contains(style):
        raise RuleError(f"{character} already has the {style} style.")
    _add(character, style)
    action.tell("people", f"{character} learns the {style} style.", privately(character), about=[character])


def take(action: Action, character: Character, style: Style) -> None:
    if not character.styles.contains(style):
        raise RuleError(f"{character} does not have the {style} style.")
    _remove(character, style)
    action.tell("people", f"{character} gives up the {style} style.", privately(character), about=[character])


def replace_all(character: Character, styles: Collection[Style]) -> None:
    """Without a word in the log."""
    before = list(character.styles.all())
    for style in before:
        if style not in styles:
            _remove(character, style)
    for style in styles:
        if style not in before:
            _add(character, style)


def _add(character: Character, style: Style) -> None:
    character.styles.add(style)
    track = character.track(style.skill)
    labels = ", ".join([*_other_labels(track.labels, style), style.name])
    if track.notches and len(labels) <= LONGEST_LABELS:
        track.labels = labels
        tallies.store(track)


def _remove(character: Character, style: Style) -> None:
    character.styles.remove(style)
    track = character.track(style.skill)
    track.labels = ", ".join(_other_labels(track.labels, style))
    tallies.store(track)


def _other_labels(labels: str, style: Style) -> list[str]:
    """A style's name may itself hold a comma, so it is taken out before the rest is split."""
    others = f", {labels}, ".replace(f", {style.name}, ", ", ")
    return [label for label in others.split(", ") if label]
