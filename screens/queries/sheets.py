"""Whose sheet a page shows."""

from dataclasses import dataclass

from campaigns.live.caching import cached
from campaigns.live.tokens import rows_but_for_damage
from campaigns.viewer import Viewer
from characters.models import Character
from characters.queries import stats
from rulebook.health import State


@dataclass(frozen=True)
class Sheet:
    character_id: int
    name: str
    character_ids: tuple[int, ...]
    """The characters that the page switches between: a player's own, without retainers other than this one."""


def usable_ids(viewer: Viewer, pk: int | None) -> dict[int, bool]:
    """All of a player's characters, or the one that the GM asks for, each with whether it is an NPC.

    With a `pk` this decides who may see a sheet, so it is not cached. Without one, the page is the viewer's own.
    """
    if pk is None:
        return _own_ids(viewer)
    return _load_usable_ids(viewer, pk)


@cached(rows_but_for_damage(Character))
def _own_ids(viewer: Viewer) -> dict[int, bool]:
    return _load_usable_ids(viewer, None)


def _load_usable_ids(viewer: Viewer, pk: int | None) -> dict[int, bool]:
    characters = Character.objects.open_to(viewer)
    if viewer.is_gm:
        characters = characters.filter(pk=pk or 0)
    return dict(characters.order_by("status", "pk").values_list("pk", "is_npc"))


def characters_in_order(viewer: Viewer, character_ids: tuple[int, ...]) -> list[Character]:
    """With their stats, and without any who have just been deleted."""
    characters = stats.characters_with_stats(viewer, character_ids)
    return [characters[pk] for pk in character_ids if pk in characters]


@cached(stats.READS)
def sheet_among(viewer: Viewer, character_ids: tuple[int, ...], pk: int | None) -> Sheet | None:
    """With no `pk`, that of the first who is still in play."""
    candidates = characters_in_order(viewer, character_ids)
    if pk is not None:
        candidates = [character for character in candidates if character.pk == pk]
    if not candidates:
        return None
    character = min(candidates, key=is_played_out)
    return Sheet(character.pk, character.name, character_ids)


def is_played_out(character: Character) -> bool:
    return character.state is State.DEAD or character.status == Character.Status.RETIRED
