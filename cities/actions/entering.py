"""Walking into a block, and out again. It takes no time and costs nothing: only a day's stay is paid for."""

from collections.abc import Sequence

from django.template.defaultfilters import pluralize

from campaigns.log.action import Action
from characters.models import Character
from characters.queries.names import listed
from cities.actions import places
from cities.models import Block, Neighborhood, Whereabouts
from cities.queries import whereabouts
from rulebook.errors import RuleError


def enter(action: Action, who: Sequence[Character], block: Block) -> None:
    """A hidden block is revealed by it."""
    _move(action, who, Whereabouts(neighborhood=block.neighborhood, block=block))


def step_outside(action: Action, who: Sequence[Character], neighborhood: Neighborhood) -> None:
    _move(action, who, Whereabouts(neighborhood=neighborhood))


def _move(action: Action, who: Sequence[Character], destination: Whereabouts) -> None:
    if not who:
        raise RuleError("There is no party yet. Build a character first.")
    places_now = whereabouts.of_each(who)
    movers = [character for character in who if not _is_there(places_now[character.pk], destination)]
    if not movers:
        raise RuleError(f"{listed(who)} {pluralize(who, 'is,are')} there already.")
    places.send(action, movers, destination)


def _is_there(where: Whereabouts | None, destination: Whereabouts) -> bool:
    if where is None or where.arrives_on is not None:
        return False
    return (where.neighborhood_id, where.block_id) == (destination.neighborhood_id, destination.block_id)
