"""Commands to try, with the campaign's own names in them."""

from dataclasses import dataclass

from campaigns.live.caching import cached
from campaigns.live.tokens import rows, rows_but_for_damage
from campaigns.viewer import Viewer
from characters.models import Character, Skill, Track
from rulebook.ladder import FOURTH


@dataclass(frozen=True)
class Example:
    text: str
    does: str
    icon: str


@cached(rows_but_for_damage(Character) | rows(Track, Skill))
def examples(viewer: Viewer) -> list[Example]:
    if not viewer.is_gm:
        return []
    party = Character.objects.open_to(viewer).party()
    tracks = Track.objects.filter(character__in=party, notches__gt=0).order_by("-notches", "pk")
    found = []
    best = tracks.exclude(skill__role=Skill.Role.COMBATANT).values_list("character__name", "skill__name").first()
    if best:
        name, skill = best
        rank = viewer.house.ladder[FOURTH].label.lower()
        found += [
            Example(f"{name} {skill} {rank}", "Roll a test. Add “secret”, or the total of real dice", "dices"),
            Example(f"ask party {skill}", "Ask on their phones", "smartphone"),
            Example(f"hurt {name} 2", "Deal damage. Or “heal”", "droplet"),
            Example(f"pay {name} 3s", "Give money. Or “charge”", "coins"),
            Example(f"tally {name} {skill}", "Mark a tally", "tally-4"),
        ]
    return [
        *found,
        Example("2d6", "Roll any dice", "dices"),
        Example("pass 3 days", "Pass days, weeks or months", "hourglass"),
        Example("note the ferryman lied", "Jot a note in the log", "pencil"),
        Example("flanking", "Find a rule, a person, a place or a page", "search"),
    ]
