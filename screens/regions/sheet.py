"""A character's sheet.

Most regions take `character_ids`, all whom the page switches between, and then `pk`, the one who is shown. They are
loaded together, and a region that reads `own_rows` is drawn again when any of `character_ids` changes.
"""

from django.http import Http404

from campaigns.live.caching import cached
from campaigns.live.regions import EDGE, Context, region
from campaigns.live.tokens import own_rows, rows
from campaigns.viewer import Viewer
from characters.models import (
    Call,
    Career,
    Character,
    Injury,
    Item,
    Party,
    Retainer,
    Skill,
    Squad,
)
from characters.queries import sheets, stats
from characters.queries.abilities import READS as ABILITY_READS
from characters.queries.abilities import abilities_of, described
from characters.queries.conditions import tags_for
from combat.queries import abilities as usable_abilities
from journal.queries import prose
from rulebook.ranks import APTITUDES
from screens.queries import sheet_rows, waiting
from screens.queries.sheets import characters_in_order, is_played_out
from screens.queries.things.carriers import goods_among
from wares.models import Good

Ids = tuple[int, ...]


def _character(viewer: Viewer, character_ids: Ids, pk: int) -> Character:
    characters = stats.characters_with_stats(viewer, character_ids)
    if pk not in characters:  # Deleted while the page was being drawn.
        raise Http404
    return characters[pk]


@region("screens/sheet/head.html", stats.READS)
def head(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    return {"character": _character(viewer, character_ids, pk)}


@region("screens/sheet/controls.html", stats.READS)
def controls(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    return {"character": _character(viewer, character_ids, pk), "tabs": characters_in_order(viewer, character_ids)}


@region("screens/sheet/notices.html", stats.READS)
def notices(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    own = [character for character in characters_in_order(viewer, character_ids) if not character.is_npc]
    return {
        "character": _character(viewer, character_ids, pk),
        "needs_successor": not viewer.is_gm and all(map(is_played_out, own)),
    }


@region("screens/sheet/waiting.html", waiting.READS)
def waiting_on_player(viewer: Viewer, character_ids: Ids, pk: int, players_own: Ids) -> Context:
    pending = waiting.pending_for(viewer, characters_in_order(viewer, character_ids), players_own)
    return {"waiting": pending, "banner_id": pk}


@region("screens/sheet/under_way.html", waiting.READS)
def under_way(viewer: Viewer, character_ids: Ids, players_own: Ids) -> Context:
    return {"waiting": waiting.pending_for(viewer, characters_in_order(viewer, character_ids), players_own)}


@region("screens/sheet/skills.html", stats.READS | own_rows(Call))
def skills(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    character = _character(viewer, character_ids, pk)
    return {
        "character": character,
        "skills": sheets.skills_of(character, sheet_rows.every_skill(viewer), viewer.house),
        "calls": sheet_rows.calls_by_skill(viewer, pk),
        "edge": EDGE,
    }


@region("screens/sheet/conditions.html", stats.READS)
def conditions(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    return {"tags": tags_for(viewer, _character(viewer, character_ids, pk))}


@region("screens/sheet/abilities.html", usable_abilities.READS)
def abilities(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    return {"character_id": pk, "offers": usable_abilities.offers_of(viewer, pk, character_ids)}


@region("screens/sheet/body.html", stats.READS)
def body(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    character = _character(viewer, character_ids, pk)
    return {"character": character, "aptitudes": {name: getattr(character, name) for name in APTITUDES}}


@region("screens/sheet/life.html", stats.READS | prose.READS | ABILITY_READS | sheet_rows.LIFE_READS)
def life(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    character = _character(viewer, character_ids, pk)
    return {
        "character": character,
        "careers": sheet_rows.careers(viewer, pk),
        "memberships": sheet_rows.factions(viewer, pk, character.is_npc),
        "styles": sheet_rows.fighting_styles(viewer, pk),
        "offers_styles": viewer.is_gm and character.notches_as(Skill.Role.COMBATANT) > 0,
        "abilities": described(viewer, abilities_of(viewer, pk)),
    }


@cached(own_rows(Retainer))
def retainer_ids(viewer: Viewer, employer_id: int) -> Ids:
    return tuple(Retainer.objects.filter(employer=employer_id).values_list("character", flat=True))


@region("screens/sheet/retainers.html", own_rows(Character, Injury, Retainer) | rows(Squad))
def retainers(viewer: Viewer, character_ids: Ids) -> Context:
    serving = Character.objects.filter(pk__in=character_ids).active().select_related("squad", "service")
    return {"retainers": serving.prefetch_related("injuries")}


@region("screens/sheet/origin.html", stats.READS | own_rows(Career) | rows(Career.skills.through))
def origin(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    """For the GM."""
    return {"character": _character(viewer, character_ids, pk), "careers": Career.objects.filter(character=pk)}


@region("screens/sheet/for_print.html", stats.READS | own_rows(Item))
def for_print(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    return {"character": _character(viewer, character_ids, pk), "items": sheet_rows.items(viewer, pk)}


@region("screens/sheet/printed_notes.html", stats.READS | prose.READS)
def printed_notes(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    return {"notes": _character(viewer, character_ids, pk).notes}


@region("screens/sheet/gear.html", stats.READS | own_rows(Item) | rows(Good))
def gear(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    items = sheet_rows.items(viewer, pk)
    return {"character": _character(viewer, character_ids, pk), "items": items, "goods": goods_among(viewer, items)}


@region("screens/sheet/stash.html", stats.READS | rows(Item, Party, Good))
def stash(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    items = list(Item.objects.filter(campaign=viewer.campaign, owner=None).with_things())
    return {"character": _character(viewer, character_ids, pk), "stash": items, "goods": goods_among(viewer, items)}
