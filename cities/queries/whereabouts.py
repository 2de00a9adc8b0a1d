"""Where people are. A retainer whom nobody has placed is with their employer."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from campaigns.prepared import prepared
from characters.models import Character
from cities.models import Whereabouts


def _whose_rows_count(character: Character) -> list[int]:
    if hasattr(character, "service"):
        return [character.pk, character.service.employer_id]
    return [character.pk]


def among(rows: Mapping[int, Whereabouts], character: Character) -> Whereabouts | None:
    """From rows that are loaded already, by their character's id."""
    return next((rows[pk] for pk in _whose_rows_count(character) if pk in rows), None)


def of_each(characters: Sequence[Character]) -> dict[int, Whereabouts | None]:
    """By the character's id. It takes one query, if they were loaded with `whole()`."""
    ids = sorted({pk for character in characters for pk in _whose_rows_count(character)})
    rows = {row.character_id: row for row in _rows(ids)}
    return {character.pk: among(rows, character) for character in characters}


def of(character: Character) -> Whereabouts | None:
    return of_each([character])[character.pk]


@prepared
def _rows(characters: list[int]) -> QuerySet[Whereabouts]:
    return Whereabouts.objects.filter(character__in=characters).select_related("neighborhood__city")
