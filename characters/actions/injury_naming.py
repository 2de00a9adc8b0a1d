"""Naming the injuries of one creature's pyramid."""

from collections import Counter
from collections.abc import Sequence

from campaigns.log.action import GM, Action
from characters.models import Character, CreatureKind
from characters.models.world import rows_of_pyramid
from characters.queries.names import listed
from rulebook import injury_names
from rulebook.errors import RuleError
from rulebook.injury_names import Names


def _require_places_for(text: str, rows: Sequence[int]) -> None:
    try:
        injury_names.require_fit(text, rows)
    except RuleError as error:
        raise RuleError(error.message, "injury_names") from None


def require_places_in(kind: CreatureKind) -> None:
    """For a kind that is otherwise sound, and whose names were just typed."""
    _require_places_for(kind.injury_names, rows_of_pyramid(kind.shape, kind.max_injuries))


def name_injuries(action: Action, character: Character, text: str) -> None:
    rows = character.pyramid_rows
    _require_places_for(text, rows)
    names = injury_names.fitted(text, rows)
    if names == character.named_injuries:
        raise RuleError("Nothing was changed.", "injury_names")
    _store(character, names)
    told = f"The GM takes the names off {character}'s injuries."
    if names:
        told = f"The GM names {character}'s injuries: {listed(names.values())}."
    action.tell("health", told, GM, about=[character])


def fit_names(action: Action, character: Character) -> None:
    """After a pyramid is rearranged. A name keeps its row and place, as a taken injury does, or else is dropped."""
    typed = Counter(name for row in injury_names.parse(character.injury_names) for name in row if name)
    kept = character.named_injuries
    if dropped := typed - Counter(kept.values()):
        _store(character, kept)
        action.tell("health", f"{character} no longer has a place for {listed(dropped)}.", GM, about=[character])


def _store(character: Character, names: Names) -> None:
    character.injury_names = injury_names.written(names, character.pyramid_rows)
    character.save(update_fields=["injury_names"])
