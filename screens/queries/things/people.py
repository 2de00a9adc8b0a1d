"""What a person's page shows to a viewer."""

from dataclasses import dataclass

from campaigns.viewer import Viewer
from characters.models import Character, CreatureKind
from characters.queries.audiences import openly
from characters.queries.cast import is_dead_or_retired
from characters.queries.conditions import ConditionTag, tags_for
from characters.queries.ties import Bond, bonds_of
from cities.models import Home
from cities.queries.residents import home_of


@dataclass(frozen=True)
class Person:
    """For a player, whatever is secret is empty."""

    looks: str
    want: str
    home: Home | None
    bonds: list[Bond]
    creature: CreatureKind | None
    fate: str
    """A word for one who is dead or retired."""
    conditions: list[ConditionTag]
    has_sheet: bool
    """One that the viewer may open."""

    @property
    def drawing(self) -> str:
        if self.home:
            return self.home.block.kind.drawing
        return "wilds" if self.creature else "city"


def person_for(viewer: Viewer, character: Character) -> Person:
    return Person(
        looks=_unless_secret(viewer, character.looks, character.looks_are_secret),
        want=_unless_secret(viewer, character.want, character.want_is_secret),
        home=home_of(viewer, character),
        bonds=bonds_of(viewer, character),
        creature=_creature(viewer, character),
        fate=_fate(viewer, character),
        conditions=_conditions(viewer, character),
        has_sheet=viewer.is_gm or character.player_id == viewer.member.pk,
    )


def _unless_secret(viewer: Viewer, text: str, is_secret: bool) -> str:
    return "" if is_secret and not viewer.is_gm else text


def _conditions(viewer: Viewer, character: Character) -> list[ConditionTag]:
    """Those of someone who lurks out of sight would tell that they are in the fight."""
    tags = tags_for(viewer, character)
    if tags and not viewer.is_gm and not openly(character).players:
        return []
    return tags


def _creature(viewer: Viewer, character: Character) -> CreatureKind | None:
    if not character.kind_id:
        return None
    kinds = CreatureKind.objects.filter(pk=character.kind_id).only("name")
    if not viewer.is_gm:
        kinds = kinds.filter(known=True)
    return kinds.first()


def _fate(viewer: Viewer, character: Character) -> str:
    if character.status == Character.Status.RETIRED:
        return "Retired"
    if Character.objects.filter(is_dead_or_retired(viewer), pk=character.pk).exists():
        return "Dead"
    return ""
