"""The regions of a fight's page. `asked` is the fighter or squad that the address names, if any."""

from typing import NamedTuple

from campaigns.live.caching import cached
from campaigns.live.regions import Context, region
from campaigns.live.tokens import rows
from campaigns.log import queries as log_queries
from campaigns.models import Line
from campaigns.viewer import Viewer
from characters.models import Condition, Skill
from combat.actions.painting import MOST_IN_A_STROKE
from combat.forms.fighters import FLANKS
from combat.forms.fights import StartForm
from combat.models import Bout, Corner, Fight, GroundKind
from combat.queries import abilities, ability_requests, loading, results, terrain
from combat.queries.bout_state import warnings_in
from combat.queries.fight_state import FightState
from combat.queries.scene import READS, scene, selection, squad_selection
from rulebook.hexes import RADIUS

LOG_LINES = 12
ROUND_LINES = 120
"""Enough for a round of some twenty clashes."""


class Picked(NamedTuple):
    fighter: int | None
    with_squad: bool


def _selections(viewer: Viewer, fight_id: int, asked: Picked) -> Context:
    """`selected` for one fighter or `orders` for a squad, and never both."""
    if asked.fighter and asked.with_squad and (orders := squad_selection(viewer, fight_id, asked.fighter)):
        return {"selected": None, "orders": orders}
    return {"selected": selection(viewer, fight_id, asked.fighter), "orders": None}


@region("combat/fight/head.html", READS)
def head(viewer: Viewer, fight_id: int) -> Context:
    return {"scene": scene(viewer, fight_id)}


@region("combat/fight/banner.html", READS)
def banner(viewer: Viewer, fight_id: int, asked: Picked) -> Context:
    """With a squad picked, it keeps to the player's own first fighter."""
    fighter_id = None if asked.with_squad else asked.fighter
    return {"scene": scene(viewer, fight_id), "selected": selection(viewer, fight_id, fighter_id)}


@region("combat/fight/round_buttons.html", READS)
def round_buttons(viewer: Viewer, fight_id: int) -> Context:
    return {"scene": scene(viewer, fight_id)}


@region("combat/fight/map.html", READS)
def hex_map(viewer: Viewer, fight_id: int, asked: Picked) -> Context:
    return {"scene": scene(viewer, fight_id), **_selections(viewer, fight_id, asked)}


@region("combat/fight/palette.html", rows(GroundKind, Condition, Condition.skills.through, Skill))
def palette(viewer: Viewer, fight_id: int) -> Context:
    """For the GM."""
    surfaces = terrain.palette(viewer.campaign.pk)
    return {
        "fight_id": fight_id,
        "surfaces": surfaces,
        "lacks_kinds": surfaces == [terrain.PLAIN_WALL],
        "radius": RADIUS,
        "most_in_a_stroke": MOST_IN_A_STROKE,
    }


@region("combat/fight/ground_key.html", READS)
def ground_key(viewer: Viewer, fight_id: int) -> Context:
    return {"fight_id": fight_id, "terrain": loading.known_terrain(viewer, fight_id)}


@region("combat/fight/roster.html", READS)
def roster(viewer: Viewer, fight_id: int, asked: Picked) -> Context:
    return {"scene": scene(viewer, fight_id), **_selections(viewer, fight_id, asked)}


@region("combat/fight/selected.html", READS | abilities.READS.for_anyone())
def selected(viewer: Viewer, fight_id: int, asked: Picked) -> Context:
    shown = scene(viewer, fight_id)
    selections = _selections(viewer, fight_id, asked)
    chosen = selections["selected"]
    offers = []
    if chosen and chosen.token.character and shown.fight.running:
        theirs = abilities.offers_of(viewer, chosen.token.character)
        offers = [offer for offer in theirs if not offer.why_not or offer.uses_left == 0]  # The card has little room.
    return {
        "fight": shown.fight,
        "tokens": shown.tokens,
        "squads": shown.squads,
        **selections,
        "flanks": FLANKS,
        "offers": offers,
        "underfoot": chosen and loading.known_terrain(viewer, fight_id).surface_at(chosen.token.hex),
    }


@region("combat/fight/requests.html", ability_requests.READS)
def requests(viewer: Viewer) -> Context:
    return {"requests": ability_requests.waiting(viewer)}


@region("combat/fight/steps.html", READS | rows(Bout, Corner))
def steps(viewer: Viewer, fight_id: int) -> Context:
    shown = scene(viewer, fight_id)
    start_form = None
    if not shown.fight.round:
        start_form = StartForm.of(viewer, shown.fight)
    return {"scene": shown, "start_form": start_form, "warnings": warnings_in(FightState.shared(viewer, fight_id))}


@region("combat/fight/pyramids.html", READS)
def pyramids(viewer: Viewer, fight_id: int) -> Context:
    return {"scene": scene(viewer, fight_id)}


@region("combat/fight/result.html", READS)
def result(viewer: Viewer, fight_id: int) -> Context:
    return {"scene": scene(viewer, fight_id)}


@cached(log_queries.READS)
def _latest_lines(viewer: Viewer, fight_id: int) -> list[Line]:
    lines = Line.objects.seen_by(viewer.member).about(Fight(pk=fight_id)).exclude(kind=log_queries.PREP)
    return list(lines.select_related("event").newest_first()[:ROUND_LINES])


@region("combat/fight/latest.html", log_queries.READS)
def latest(viewer: Viewer, fight_id: int) -> Context:
    return {"results": results.latest(log_queries.page_of(_latest_lines(viewer, fight_id), ROUND_LINES))}


@region("combat/fight/earlier.html", log_queries.READS)
def earlier(viewer: Viewer, fight_id: int) -> Context:
    return {"results": results.earlier(log_queries.page_of(_latest_lines(viewer, fight_id), ROUND_LINES))}


@region("combat/fight/log.html", log_queries.READS)
def log(viewer: Viewer, fight_id: int) -> Context:
    return {"log": log_queries.page_of(_latest_lines(viewer, fight_id), LOG_LINES)}
