"""What training offers a character."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from characters.models import Character, Faction, Skill
from characters.queries import sheets
from rulebook.downtime import training_fee
from rulebook.house import House


@dataclass(frozen=True)
class Offer:
    """A skill to train."""

    line: sheets.SkillLine
    fee: int
    hint: str
    """For a skill that takes a label: what happens if none is typed."""


def offers(who: Sequence[Character], skills: Iterable[Skill], house: House) -> list[Offer]:
    """With the figures of the first of `who`. The skills in which they have made a start come first."""
    if not who:
        return []
    lines = [sheets.line(who[0], skill, house) for skill in skills]
    lines.sort(key=lambda line: not (line.ability.notches or line.tallies))
    return [
        Offer(line, fee=training_fee(line.ability.notches, house).value, hint=_label_hint(who, line.skill))
        for line in lines
    ]


def usual_label(character: Character, skill: Skill) -> str:
    """The label that training gives if none is typed: a new Thaumaturge works the miracles of their own faith."""
    if skill.role != Skill.Role.THAUMATURGE or character.track(skill).labels:
        return ""
    memberships = character.memberships.all()
    if character.is_npc and character.is_players:  # A retainer's sheet must not give away a secret one.
        memberships = character.public_memberships.filter(secret=False)
    faith = memberships.filter(kind=Faction.Kind.FAITH).first()
    return faith.name if faith else ""


def _label_hint(who: Sequence[Character], skill: Skill) -> str:
    if not skill.label:
        return ""
    hints = []
    for character in who:
        if labels := character.track(skill).labels:
            hints.append(f"{character} has {labels} already.")
        elif faith := usual_label(character, skill):
            hints.append(f"Empty is {faith}, {character}'s faith.")
    return " ".join(hints)
