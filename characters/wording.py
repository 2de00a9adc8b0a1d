"""Numbers and lists in sentences."""

from collections.abc import Iterable

from django.utils.text import get_text_list


def counted(number: int, singular: str, plural: str = "") -> str:
    """Like "1 day" or "3 days". Give the plural if it is more than an added s."""
    if number == 1:
        return f"1 {singular}"
    return f"{number} {plural or singular + 's'}"


def listed(things: Iterable[object]) -> str:
    """Like "Jane, Brill and Ansel"."""
    return str(get_text_list([str(thing) for thing in things], "and"))


SHORT_APTITUDES = {"Strength": "Str", "Dexterity": "Dex", "Mindfulness": "Mind"}


def shorten_aptitude(skill_name: str) -> str:
    """For a small button: "Combatant (Strength)" becomes "Combatant (Str)"."""
    for aptitude, short in SHORT_APTITUDES.items():
        skill_name = skill_name.replace(f"({aptitude})", f"({short})")
    return skill_name
