"""Who may see a picture: whoever may see something that shows it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from campaigns.live.caching import cached
from campaigns.live.tokens import rows, rows_but_for_damage
from campaigns.models import Picture, Thing
from campaigns.text.prose import prose_fields, public_part
from campaigns.viewer import Viewer
from characters.models import Character, Condition, Skill, Style, Trade
from cities.models import City, Hook
from combat.models import Fight, GroundKind
from journal.models import Page, Ruling, Showing
from journal.queries import picture_holders, prose, showings
from journal.queries.embeds import embedded_in
from journal.queries.name_index import LINKED, NameIndex
from journal.text import embeds

THINGS: dict[str, Any] = {kind: model for kind, model in LINKED.items() if issubclass(model, Thing)}
ON_THE_RULES_PAGE = (Ruling, Skill, Trade, Style, GroundKind)
RowsByPicture = dict[int, list[int]]
"""By a picture's id, the ids of the rows that show it to whoever may see them."""
READS = (
    prose.READS
    | picture_holders.READS
    | showings.READS
    | rows(Picture, Hook, Condition, Page.readers.through, *ON_THE_RULES_PAGE)
)
"""What a cached function reads by asking who may see a picture."""


def may_see(viewer: Viewer, picture_id: int) -> bool:
    """It does not say whether there is such a picture."""
    if viewer.is_gm:
        return True
    return is_part_of_what_is_known(viewer, picture_id) or _was_shown(viewer, picture_id)


def is_part_of_what_is_known(viewer: Viewer, picture_id: int) -> bool:
    """Portraits are asked for most, and are found first."""
    known = NameIndex(viewer)
    if any(known.get(key) for key in things_that_show(viewer, picture_id)):
        return True
    if picture_id in _rules_showing(viewer):
        return True
    return any(candidates.exists() for candidates in _others_that_show(viewer, picture_id))


def things_that_show(viewer: Viewer, picture_id: int) -> Iterator[str]:
    """Their keys, whether the viewer knows them or not. It is their own picture, or is in their public texts."""
    for kind in THINGS:
        for pk in _things_showing(viewer, kind).get(picture_id, ()):
            yield f"{kind}:{pk}"


def _was_shown(viewer: Viewer, picture_id: int) -> bool:
    return any(_lets_them_see(viewer, shown, picture_id) for shown in showings.within_sight(viewer))


def _lets_them_see(viewer: Viewer, shown: showings.Shown, picture_id: int) -> bool:
    """By itself, or in the glimpse of a hidden thing. What was known when it was shown can be hidden again."""
    if shown.basis == Showing.Basis.KNOWN:
        return False
    if shown.kind in THINGS:
        return shown.thing_id in _things_showing(viewer, shown.kind).get(picture_id, ())
    if shown.key != f"picture:{picture_id}":
        return False
    return shown.basis == Showing.Basis.LOOSE or picture_holders.is_held(viewer, picture_id)


def _others_that_show(viewer: Viewer, picture_id: int) -> Iterator[Any]:
    yield City.objects.seen_by(viewer).filter(map=picture_id, map_is_secret=False)
    yield Fight.objects.seen_by(viewer).filter(backdrop=picture_id)
    yield Page.objects.seen_by(viewer).filter(pk__in=_pages_showing(viewer).get(picture_id, ()))
    yield Hook.objects.seen_by(viewer).filter(pk__in=_hooks_showing(viewer).get(picture_id, ()))
    yield Condition.objects.seen_by(viewer).filter(pk__in=_conditions_showing(viewer).get(picture_id, ()))
    yield Character.objects.open_to(viewer).filter(pk__in=_notes_showing(viewer).get(picture_id, ()))
    yield Picture.objects.filter(pk=picture_id, sent_by=viewer.member)


def _things_showing(viewer: Viewer, kind: str) -> RowsByPicture:
    return cached(picture_holders.reads_of(THINGS[kind]), shared=True)(_load_things_showing)(viewer, kind)


def _load_things_showing(viewer: Viewer, kind: str) -> RowsByPicture:
    model = THINGS[kind]
    showing = _showing_in(_public_prose(viewer, model))
    pictured = model.objects.filter(campaign=viewer.campaign, picture__isnull=False).order_by()
    for pk, picture_id in pictured.values_list("pk", "picture"):
        showing[picture_id].append(pk)
    return showing


@cached(rows(Page), shared=True)
def _pages_showing(viewer: Viewer) -> RowsByPicture:
    return _showing_in(embedded_in(viewer.campaign, Page, ["public_text"]))


@cached(rows(Hook), shared=True)
def _hooks_showing(viewer: Viewer) -> RowsByPicture:
    return _showing_in(_public_prose(viewer, Hook))


@cached(rows(Condition), shared=True)
def _conditions_showing(viewer: Viewer) -> RowsByPicture:
    return _showing_in(_public_prose(viewer, Condition))


@cached(rows_but_for_damage(Character), shared=True)
def _notes_showing(viewer: Viewer) -> RowsByPicture:
    return _showing_in(embedded_in(viewer.campaign, Character, ["notes"]))


@cached(rows(*ON_THE_RULES_PAGE), shared=True)
def _rules_showing(viewer: Viewer) -> set[int]:
    return {picture_id for model in ON_THE_RULES_PAGE for picture_id in _showing_in(_public_prose(viewer, model))}


def _public_prose(viewer: Viewer, model: Any) -> Iterator[tuple[int, str]]:
    columns = [name for name, field in prose_fields(model).items() if not field.gm_only]
    for pk, text in embedded_in(viewer.campaign, model, columns):
        yield pk, public_part(text)


def _showing_in(texts: Iterator[tuple[int, str]]) -> RowsByPicture:
    showing: RowsByPicture = defaultdict(list)
    for pk, text in texts:
        for picture_id in embeds.ids_in(text):
            showing[picture_id].append(pk)
    return showing
