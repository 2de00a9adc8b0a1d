"""Lookups that also authorise."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer
from combat.models import Fight, Fighter
from combat.queries.fight_state import FightState
from rulebook.errors import RuleError


def field(viewer: Viewer, pk: int) -> FightState:
    return FightState(viewer, get_object_or_404(Fight.objects.seen_by(viewer), pk=pk))


def open_field(viewer: Viewer, pk: int) -> FightState:
    """Of a fight that is being prepared or fought."""
    found = field(viewer, pk)
    if found.fight.over:
        raise RuleError("This fight is over.")
    return found


def running_field(viewer: Viewer, pk: int, round_: int | None = None) -> FightState:
    """A step that names its round is refused in any other."""
    found = open_field(viewer, pk)
    if not found.fight.round:
        raise RuleError("Start the fight first.")
    if round_ not in (None, found.fight.round):
        raise RuleError(f"That was for round {round_}, and it is now round {found.fight.round}.")
    return found


def own_fighter(field: FightState, pk: int) -> Fighter:
    fighter = field.fighter(pk)
    if not field.runs(fighter):
        raise PermissionDenied("That fighter is not yours.")
    return fighter
