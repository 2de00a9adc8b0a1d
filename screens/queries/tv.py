"""What the shared screen tells. Its viewer is a player who has no character, so it gets only what all may know."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from django.db.models import F, Max, Q

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.log import queries as log_queries
from campaigns.models import Line, Subject, stored_name
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character
from characters.queries import stats
from characters.queries.conditions import ConditionTag, tags_for
from cities.models import Block, BlockKind, CardTable, City, Neighborhood, Whereabouts
from combat.models import Bout, Fight, Fighter
from rulebook.health import Body, State

LINES_READ = 100
"""A roll that lies further back than this is no longer news."""
LINES_SHOWN = 8
MOST_CONSEQUENCES = 2

PARTY_READS = stats.READS.for_anyone() | rows(Fight, Fighter)
PLACE_READS = rows(Character, Whereabouts, Neighborhood, City, Block, BlockKind)

OnShow = Fight | Bout | CardTable


@dataclass(frozen=True)
class Companion:
    name: str
    crest: Crest
    body: Body | None
    """None while they are out of sight in a fight, where their wounds are not told."""
    conditions: Sequence[ConditionTag] = ()


@dataclass(frozen=True)
class Place:
    name: str
    drawing: str
    city: str = ""
    picture_id: int | None = None
    is_ahead: bool = False
    """Whether the party is still on the road to it."""


@dataclass(frozen=True)
class News:
    result: Line | None
    """The latest roll of the game's day."""
    consequences: list[Line]
    """What the same action told next."""
    is_fresh: bool
    """Whether nothing has happened since that roll."""
    moment: Line | None
    """A critical, if the latest action had one. A Flash of Insight is told only to its player."""
    lately: list[Line]
    """The other lines, newest first."""


@cached(rows(Fight, Bout, CardTable) | log_queries.READS)
def on_show(viewer: Viewer) -> OnShow | None:
    """Nobody scrolls a TV, so it shows the one fight or game in which something last happened."""
    told = Line.objects.seen_by(viewer.member)

    def last_line_about(row: OnShow) -> int:
        return told.about(row).aggregate(last=Max("pk"))["last"] or 0

    # A bout that has just been settled stays until something else happens, or nobody would see who won.
    last_told_of = Subject.objects.filter(line__in=told.newest_first()[:1], model=stored_name(Bout))
    is_just_settled = Q(stage=Bout.Stage.SETTLED, pk__in=last_told_of.values("row_id"))
    is_live = Q(stage__in=Bout.LIVE, fight=None)
    under_way: list[OnShow] = [
        *Fight.objects.seen_by(viewer).running(),
        *Bout.objects.filter(is_live | is_just_settled, campaign=viewer.campaign),
        *CardTable.objects.filter(campaign=viewer.campaign).only("pk"),
    ]
    return max(under_way, key=last_line_about, default=None)


def party(viewer: Viewer) -> list[Companion]:
    fighters = Fighter.objects.filter(fight__in=Fight.objects.seen_by(viewer).running())
    unseen = fighters.filter(Q(hidden=True) | Q(arrives__gt=F("fight__round")))
    lurking = set(unseen.values_list("character", flat=True))
    companions = []
    for character in Character.objects.filter(campaign=viewer.campaign, hidden=False).party().with_stats():
        if character.pk in lurking:
            companions.append(Companion(character.name, character.crest_for(viewer), body=None))
        elif character.state is not State.DEAD:
            body, tags = character.body(viewer.house), tags_for(viewer, character)
            companions.append(Companion(character.name, character.crest_for(viewer), body, tags))
    return companions


def place(viewer: Viewer) -> Place | None:
    """Where the party is, if all who were placed are together, somewhere that the players know."""
    members = Character.objects.filter(campaign=viewer.campaign, hidden=False).party()
    placed = Whereabouts.objects.filter(character__in=members).select_related("neighborhood__city")
    spots = {(where.neighborhood, where.elsewhere, where.arrives_on is not None) for where in placed}
    if len(spots) != 1:
        return None
    neighborhood, elsewhere, is_ahead = spots.pop()
    if not neighborhood:
        found = Place(elsewhere, "wilds")
    elif neighborhood.revealed and neighborhood.city.revealed:
        found = Place(neighborhood.name, _drawing_of(viewer, neighborhood), neighborhood.city.name)
        found = replace(found, picture_id=neighborhood.picture_id or neighborhood.city.picture_id)
    else:
        return None
    if is_ahead:
        return replace(found, drawing="road", picture_id=None, is_ahead=True)
    return found


def _drawing_of(viewer: Viewer, neighborhood: Neighborhood) -> str:
    blocks = Block.objects.seen_by(viewer).filter(neighborhood=neighborhood)
    if any(block.kind.drawing == "harbour" for block in blocks):
        return "harbour"
    return "city"


def news(viewer: Viewer) -> News:
    told = Line.objects.seen_by(viewer.member).select_related("event").newest_first()[:LINES_READ]
    lines = [line for line in told if not line.event.undone]
    result = next((line for line in lines if line.shown_roll and line.day == viewer.today), None)
    consequences = []
    if result:
        later = [line for line in reversed(lines) if line.event_id == result.event_id and line.pk > result.pk]
        consequences = later[:MOST_CONSEQUENCES]
    latest_action = list(takewhile(lambda line: line.event_id == lines[0].event_id, lines))
    return News(
        result=result,
        consequences=consequences,
        is_fresh=result in latest_action,
        moment=_moment(latest_action),
        lately=[line for line in lines if line != result and line not in consequences][:LINES_SHOWN],
    )


def _moment(lines: list[Line]) -> Line | None:
    criticals = [line for line in lines if line.roll and line.roll.critical]
    return next(iter(criticals), None)
