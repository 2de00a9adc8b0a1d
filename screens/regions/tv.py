"""The table's shared screen. Its viewer is a player who has no character and was told nothing in private."""

from django.db.models import Max
from markupsafe import Markup

from campaigns.live.caching import cached
from campaigns.live.regions import Context, region
from campaigns.live.tokens import rows
from campaigns.log import queries as log_queries
from campaigns.models import Line
from campaigns.viewer import Viewer
from characters.models import Character, Injury
from characters.queries import stats
from cities.models import CardTable
from cities.queries import card_tables
from combat.models import Bout, Corner, Fight
from combat.queries import scene
from combat.queries.bout_state import BoutState
from rulebook.clash import Side

LOG_LINES = 10


def stage_and_side(viewer: Viewer) -> tuple[Markup, Markup]:
    """The main picture, and what goes beside it above the log."""
    match _latest_scene(viewer):
        case Fight(pk=pk):
            return _fight(viewer, pk), _beside_fight(viewer, pk)
        case Bout(pk=pk):
            return _bout(viewer, pk), Markup()
        case CardTable(pk=pk):
            return _card_table(viewer, pk), Markup()
    return _party(viewer), Markup()


@cached(rows(Fight, Bout, CardTable) | log_queries.READS)
def _latest_scene(viewer: Viewer) -> Fight | Bout | CardTable | None:
    """Nobody scrolls a TV, so it shows the one fight or game in which something last happened."""

    def last_line_about(row: Fight | Bout | CardTable) -> int:
        return Line.objects.seen_by(viewer.member).about(row).aggregate(last=Max("pk"))["last"] or 0

    under_way: list[Fight | Bout | CardTable] = [
        *Fight.objects.seen_by(viewer).running(),
        *Bout.objects.filter(campaign=viewer.campaign, stage__in=Bout.LIVE, fight=None),
        *CardTable.objects.filter(campaign=viewer.campaign).only("pk"),
    ]
    return max(under_way, key=last_line_about, default=None)


@region("screens/tv/fight.html", scene.READS)
def _fight(viewer: Viewer, pk: int) -> Context:
    return {"scene": scene.scene(viewer, pk)}


@region("screens/tv/beside_fight.html", scene.READS)
def _beside_fight(viewer: Viewer, pk: int) -> Context:
    return {"scene": scene.scene(viewer, pk)}


@region("screens/tv/bout.html", rows(Bout, Corner) | stats.READS.for_anyone())
def _bout(viewer: Viewer, pk: int) -> Context:
    bout = Bout.objects.seen_by(viewer).filter(pk=pk).first()
    if not bout:  # It went after it was picked, and that change brings another refresh.
        return {"bout": None}
    state = BoutState(viewer, bout)
    return {"bout": bout, "corners": [(state.names(side), state.number(side)) for side in Side]}


@region("screens/tv/card_table.html", card_tables.READS)
def _card_table(viewer: Viewer, pk: int) -> Context:
    return {"tables": card_tables.shown(viewer, pk)}


@region("screens/tv/party.html", rows(Character, Injury))
def _party(viewer: Viewer) -> Context:
    party = Character.objects.filter(campaign=viewer.campaign, hidden=False).party().living()
    return {"names": [character.name for character in party]}


@region("screens/tv/log.html", log_queries.READS)
def log(viewer: Viewer) -> Context:
    return {"log": log_queries.latest(Line.objects.seen_by(viewer.member), LOG_LINES)}
