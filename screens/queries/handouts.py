"""What a player was shown and may still see, as plain values with nothing secret in them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.template.loader import render_to_string
from markupsafe import Markup

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.models import Picture
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character
from cities.models import Block, BlockKind, City, Neighborhood
from journal.models import Page, Showing
from journal.queries import pictures, prose, showings
from journal.queries.name_index import NameIndex
from journal.queries.reader import Reader
from journal.queries.rendering import ReadableText
from journal.queries.showings import Shown

READS = pictures.READS | prose.READS | rows(BlockKind)
UNTITLED = "A picture"


@dataclass(frozen=True)
class Face:
    """The public side of something that can be shown."""

    kind: str
    title: str
    subtitle: str = ""
    picture_id: int | None = None
    drawing: str = ""
    """The name of one in static/art/, which stands behind a person, or for a place with no picture."""
    crest: Crest | None = None
    looks: str = ""
    text: Markup = field(default_factory=Markup)
    """Laid out, with its links as its viewer knows them."""


@dataclass(frozen=True, kw_only=True)
class Handout(Face):
    pk: int
    number: int
    day: int


def handouts_for(viewer: Viewer) -> list[Handout]:
    """A player's, oldest first. A thing that was shown twice is there once."""
    return [handout for shown in reversed(kept_by(viewer)) if (handout := handout_of(viewer, shown))]


def kept_by(viewer: Viewer) -> list[Shown]:
    """What stays in a player's Story, latest first."""
    if not showings.shown_to(viewer):
        return []
    return _kept_by(viewer)


@cached(READS)
def _kept_by(viewer: Viewer) -> list[Shown]:
    known = NameIndex(viewer)
    latest: dict[str, Shown] = {}
    for shown in showings.shown_to(viewer):
        if shown.key not in latest and may_still_see(known, shown):
            latest[shown.key] = shown
    return list(latest.values())


def unread_by(viewer: Viewer) -> list[Shown]:
    return [shown for shown in kept_by(viewer) if shown.number not in viewer.member.handouts_read]


def may_still_see(known: NameIndex, shown: Shown) -> bool:
    """Pass the index of someone whom it was shown to. Hiding or deleting its thing takes it away from them."""
    if not shown.kind:
        return False
    if shown.kind == "picture":
        return pictures.may_see(known.viewer, shown.thing_id)
    return shown.basis == Showing.Basis.GLIMPSE or known.get(shown.key) is not None


def handout_of(viewer: Viewer, shown: Shown, with_text: bool = True) -> Handout | None:
    """Pass one that the viewer may still see. None if its thing has just been deleted."""
    face = face_of(viewer, shown.kind, shown.thing_id, with_text)
    if not face:
        return None
    if shown.caption:
        face = replace(face, title=shown.caption)
    return Handout(**vars(face), pk=shown.pk, number=shown.number, day=shown.day)


def face_of(player: Viewer, kind: str, pk: int, with_text: bool = True) -> Face | None:
    """It does not ask whether the player may see the thing, and leaves out whatever else they may not."""
    assert not player.is_gm
    for face, text in _faces(player, kind, pk):
        if text and with_text and not text.is_blank:
            laid_out = render_to_string("screens/showing/text.html", {"text": text})
            return replace(face, text=Markup(laid_out))
        return face
    return None


def _faces(player: Viewer, kind: str, pk: int) -> Iterator[tuple[Face, ReadableText | None]]:
    """One, or none if the thing is gone."""
    this = {"campaign": player.campaign, "pk": pk}
    match kind:
        case "picture":
            for _ in Picture.objects.filter(**this).only("pk"):
                yield Face(kind, UNTITLED, picture_id=pk), None
        case "page":
            for page in Page.objects.filter(**this).only("title", "author", "audience", "public_text"):
                yield Face(kind, page.title), ReadableText(page.public_text, Reader(player, page))
        case "character":
            for person in Character.objects.filter(**this).defer("gm_notes", *Character.DAMAGE_COLUMNS):
                yield _person(person), prose.readable(player, person.description)
        case "city":
            for city in City.objects.filter(**this).defer("gm_notes"):
                face = Face(kind, city.name, f"A {city.noun}", city.picture_id, city.drawing)
                yield face, prose.readable(player, city.description)
        case "neighborhood":
            for place in Neighborhood.objects.filter(**this).select_related("city").defer("gm_notes"):
                face = Face(kind, place.name, _lies_in(place.city), place.picture_id, place.city.drawing)
                yield face, prose.readable(player, place.description)
        case "block":
            for block in Block.objects.filter(**this).select_related("kind", "neighborhood__city").defer("gm_notes"):
                face = Face(kind, block.name, _lies_in(block.neighborhood), block.picture_id, block.drawing)
                yield face, prose.readable(player, block.description or block.purpose)


def name_when_shown(person: Character) -> str:
    """The letter of a hidden "Guard C" would tell how many more there are."""
    if person.hidden and person.plain_name:
        return person.plain_name
    return person.name


def _person(person: Character) -> Face:
    name = name_when_shown(person)
    face = Face("character", name, person.calling, person.picture_id, "city", Crest.of_name(name, person.colour))
    if person.looks_are_secret:
        return face
    return replace(face, looks=person.looks)


def _lies_in(place: City | Neighborhood) -> str:
    """As much of it as the players know."""
    if isinstance(place, Neighborhood):
        if place.revealed and place.city.revealed:
            return str(place)
        return _lies_in(place.city)
    if place.revealed:
        return place.name
    return ""
