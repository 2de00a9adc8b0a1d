"""Making something of any kind from its name alone. It begins hidden, if its kind can be."""

from typing import Any

from campaigns.log.action import Action
from characters.actions import npcs
from characters.models import Skill
from cities.actions import building
from cities.models import BlockKind, City, Neighborhood
from journal.actions import late_links, pages
from journal.models import Page
from journal.queries.name_index import LINKED
from journal.text.columns import derived_columns
from rulebook.errors import RuleError
from screens.actions.things import editing
from threads.actions import threads
from threads.models import Thread

FIRST_VALUES: dict[str, dict[str, Any]] = {
    "creature": {"health": 4, "damage": 2, "known": False},
    "faction": {"secret": True},
    "herb": {},
    "good": {"price": 1, "secret": True},
    "weapon": {"price": 1, "damage": 2, "reach": 1},
    "armour": {"price": 1, "dr": 1},
}
ALWAYS_PUBLIC = ("herb", "weapon", "armour")


def create(
    action: Action,
    kind: str,
    name: str,
    city: City | None = None,
    neighborhood: Neighborhood | None = None,
    block_kind: BlockKind | None = None,
) -> Any:
    """A neighborhood needs its city, and a block its neighborhood and its kind."""
    made = _made(action, kind, name, city, neighborhood, block_kind)
    late_links.tie_orphans_to(action, f"{kind}:{made.pk}")
    return made


def _made(
    action: Action,
    kind: str,
    name: str,
    city: City | None,
    neighborhood: Neighborhood | None,
    block_kind: BlockKind | None,
) -> Any:
    match kind:
        case "page":
            return _blank_page(action, name)
        case "character":
            return npcs.add_named(action, name)
        case "thread":
            return threads.add(action, Thread(name=name))
        case "city":
            return building.found_city(action, name, is_town=False)
        case "neighborhood":
            if not city:
                raise RuleError("Pick the city that it lies in.", "city")
            return building.add_neighborhood(action, city, name)
        case "block":
            if not neighborhood:
                raise RuleError("Pick the neighborhood that it lies in.", "neighborhood")
            if not block_kind:
                raise RuleError("Pick its kind.", "block_kind")
            return building.add_block(action, neighborhood, block_kind, name, hidden=True)
    return _world_thing(action, kind, name)


def _blank_page(action: Action, title: str) -> Page:
    page = Page(campaign=action.campaign, author=action.member, title=title, audience=Page.Audience.PRIVATE)
    pages.save(action, page, pages.Revision(based_on="", columns=derived_columns(""), is_merged=False))
    return page


def _world_thing(action: Action, kind: str, name: str) -> Any:
    thing = LINKED[kind](campaign=action.campaign, name=name, **FIRST_VALUES[kind])
    if kind == "weapon":
        thing.skill = Skill.objects.filter(campaign=action.campaign, role=Skill.Role.COMBATANT).earliest("pk")
    editing.add(action, thing)
    return thing
