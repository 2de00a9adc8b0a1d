"""Lookups that also authorise: a fight or a bout that the viewer may not see is a 404."""

from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character, Retainer
from characters.models.querysets import CharacterQuerySet
from combat.models import Bout, Fight, Fighter, SavedMap
from combat.queries.bout_state import BoutState
from combat.queries.fight_state import FightState
from combat.queries.stats import crest_in_fight
from rulebook.errors import RuleError


def fight(viewer: Viewer, pk: int) -> Fight:
    return get_object_or_404(Fight.objects.seen_by(viewer), pk=pk)


def shared_fight(viewer: Viewer, pk: int) -> FightState:
    """For a panel. Whether the viewer may see the fight is asked afresh, and the rest comes from the cache."""
    return FightState.shared(viewer, fight(viewer, pk).pk)


def open_fight(viewer: Viewer, pk: int) -> FightState:
    """For an action on a fight that is being prepared or fought."""
    found = fight(viewer, pk)
    if found.over:
        raise RuleError("This fight is over.")
    return FightState(viewer, found)


def running_fight(viewer: Viewer, pk: int, round_: int | None = None) -> FightState:
    """For an action on a fight that has started. A step that names its round is refused in any other."""
    fight_state = open_fight(viewer, pk)
    present_round = fight_state.fight.round
    if not present_round:
        raise RuleError("Start the fight first.")
    if round_ not in (None, present_round):
        raise RuleError(f"That was for round {round_}, and it is now round {present_round}.")
    return fight_state


def fight_on_a_map(viewer: Viewer, pk: int) -> Fight:
    found = fight(viewer, pk)
    if not found.has_map:
        raise RuleError("This fight has no map.")
    return found


def open_fight_on_a_map(viewer: Viewer, pk: int) -> Fight:
    found = fight_on_a_map(viewer, pk)
    if found.over:
        raise RuleError("This fight is over.")
    return found


def saved_map(gm: Viewer, pk: int) -> SavedMap:
    return get_object_or_404(SavedMap, campaign=gm.campaign, pk=pk)


def fight_in_turn(viewer: Viewer, pk: int, round_: int, phase: int) -> FightState:
    """For an order that names its turn, so that a screen which is behind does not play the next one."""
    fight_state = running_fight(viewer, pk, round_)
    if fight_state.fight.phase != phase:
        raise RuleError("The fight has already moved on.")
    return fight_state


def bout(viewer: Viewer, pk: int) -> BoutState:
    return BoutState(viewer, get_object_or_404(Bout.objects.seen_by(viewer), pk=pk))


def retainers(gm: Viewer) -> CharacterQuerySet:
    """The party's active ones, found through their service so that the database does not look at every NPC."""
    in_service = Retainer.objects.filter(campaign=gm.campaign, with_the_party=True).values("character")
    return Character.objects.filter(pk__in=in_service).active()


def faces_in(viewer: Viewer, fights: list[Fight]) -> dict[int, list[Crest]]:
    """Each fight's fighters, the party's side first. Only for the GM, since some may be secret."""
    faces: dict[int, list[Crest]] = {}
    if not viewer.is_gm:
        return faces
    for fighter in Fighter.objects.filter(fight__in=fights).select_related("character").order_by("-side", "pk"):
        faces.setdefault(fighter.fight_id, []).append(crest_in_fight(fighter, fighter.character.crest))
    return faces
