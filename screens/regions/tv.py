"""The table's shared screen. Its viewer is a player who has no character and was told nothing in private."""

from markupsafe import Markup

from campaigns.live.regions import Context, region
from campaigns.live.tokens import rows
from campaigns.log import queries as log_queries
from campaigns.viewer import Viewer
from characters.queries import stats
from cities.models import CardTable
from cities.queries import card_tables
from combat.models import Bet, Bout, Corner, Fight
from combat.queries import scene, short_names
from combat.queries.billing import billing
from combat.queries.bout_state import BoutState
from screens.queries import tv
from screens.queries.scene import READS as SCENE_READS
from screens.queries.scene import party_block_id, scene_in


def stage(viewer: Viewer) -> Markup:
    """The heading and the main picture: a fight, a bout, a card table, or else where the party is."""
    match tv.on_show(viewer):
        case Fight(pk=pk):
            return _fight(viewer, pk)
        case Bout(pk=pk):
            return _bout(viewer, pk)
        case CardTable(pk=pk):
            return _card_table(viewer, pk)
    if block_id := party_block_id(viewer):
        return _block(viewer, block_id)
    return _place(viewer)


@region("screens/tv/fight.html", scene.READS)
def _fight(viewer: Viewer, pk: int) -> Context:
    return {"scene": scene.scene(viewer, pk), "by_letter": short_names.by_letter}


@region("screens/tv/bout.html", rows(Bout, Corner, Bet) | stats.READS.for_anyone())
def _bout(viewer: Viewer, pk: int) -> Context:
    bout = Bout.objects.seen_by(viewer).filter(pk=pk).first()
    if not bout:  # It went after it was picked, and that change brings another refresh.
        return {"bout": None}
    return {"bout": bout, "billing": billing(BoutState(viewer, bout))}


@region("screens/tv/card_table.html", card_tables.READS)
def _card_table(viewer: Viewer, pk: int) -> Context:
    return {"tables": card_tables.shown(viewer, pk)}


@region("screens/tv/scene.html", SCENE_READS)
def _block(viewer: Viewer, block_id: int) -> Context:
    return {"scene": scene_in(viewer, block_id)}


@region("screens/tv/place.html", tv.PLACE_READS)
def _place(viewer: Viewer) -> Context:
    return {"place": tv.place(viewer)}


@region("screens/tv/party.html", tv.PARTY_READS)
def party(viewer: Viewer) -> Context:
    return {"party": tv.party(viewer)}


@region("screens/tv/news.html", log_queries.READS)
def news(viewer: Viewer) -> Context:
    return {"news": tv.news(viewer)}
