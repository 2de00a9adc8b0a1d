"""Where people are. A retainer whom nobody has placed is with their employer."""

from collections.abc import Mapping, Sequence

from campaigns.models import Campaign
from characters.models import Character
from cities.models import Block, Whereabouts


def _whose_rows_count(character: Character) -> list[int]:
    if hasattr(character, "service"):
        return [character.pk, character.service.employer_id]
    return [character.pk]


def among(rows: Mapping[int, Whereabouts], character: Character) -> Whereabouts | None:
    """From rows that are loaded already, by their character's id."""
    for pk in _whose_rows_count(character):
        if pk in rows:
            return rows[pk]
    return None


def of_each(characters: Sequence[Character]) -> dict[int, Whereabouts | None]:
    """By the character's id. It takes one query, if they were loaded with `with_stats()`."""
    ids = sorted({pk for character in characters for pk in _whose_rows_count(character)})
    placed = Whereabouts.objects.filter(character__in=ids).select_related("neighborhood__city")
    rows = {row.character_id: row for row in placed}
    return {character.pk: among(rows, character) for character in characters}


def of(character: Character) -> Whereabouts | None:
    return of_each([character])[character.pk]


def is_in(character: Character, block: Block) -> bool:
    where = of(character)
    return where is not None and where.block_id == block.pk


def party_block_ids(campaign: Campaign) -> set[int]:
    """Of the blocks where someone of the party is."""
    party = Character.objects.filter(campaign=campaign).party()
    inside = Whereabouts.objects.filter(character__in=party, block__isnull=False)
    return set(inside.values_list("block", flat=True))
