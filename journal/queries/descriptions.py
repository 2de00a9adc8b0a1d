"""The text about each thing that search looks through, as one viewer may read it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from campaigns.live.caching import cached
from campaigns.live.tokens import Reads, rows
from campaigns.viewer import Viewer
from characters.models import Character, Condition, Skill
from characters.queries import conditions
from cities.models import BlockKind, Hook
from herblore.models import Effect
from herblore.queries import herbal
from journal.queries import prose
from journal.queries.listing import Listing
from journal.queries.sources import KNOWN_ROWS, SOURCES
from journal.text import links

Facts = Iterator[tuple[int, str]]
"""A thing's id, and a paragraph about it."""


def described(viewer: Viewer, kind: str) -> Listing:
    """The things of a kind that the viewer knows, each with its text."""
    if kind not in prose.HOLDERS:
        return prose.reader_for(viewer).known.listing(kind)
    facts_name = kind
    if kind == "herb" and _knows_herb_lore(viewer):
        facts_name = "herb with lore"
    return cached(prose.READS | SOURCES[kind].reads | _FACTS.get(facts_name, _NONE).reads)(_described)(
        viewer, kind, facts_name
    )


def _described(viewer: Viewer, kind: str, facts_name: str) -> Listing:
    paragraphs = defaultdict(list)
    for pk, paragraph in (*_FACTS.get(facts_name, _NONE).load(viewer), *_long_texts(viewer, kind)):
        if paragraph:
            paragraphs[pk].append(paragraph)
    things = prose.reader_for(viewer).known.listing(kind)
    return things.with_texts({pk: "\n\n".join(texts) for pk, texts in paragraphs.items()})


def _long_texts(viewer: Viewer, kind: str) -> Facts:
    columns = prose.readable_columns(viewer, kind)
    written_on = KNOWN_ROWS[kind](viewer).exclude(**dict.fromkeys(columns, "")).order_by()
    for pk, *texts in written_on.values_list("pk", *columns):
        for text in filter(None, texts):
            yield pk, _plain(viewer, text)


def _plain(viewer: Viewer, stored: str) -> str:
    return prose.reader_for(viewer).plain(prose.part_for(viewer, stored))


def _of_characters(viewer: Viewer) -> Facts:
    """Of those whose sheets they cannot open, players get only what anyone who meets them may learn."""
    known = KNOWN_ROWS["character"](viewer).order_by()
    if viewer.is_gm:
        with_details = known.exclude(calling="", looks="", want="", alias="")
        for pk, *texts in with_details.values_list("pk", "calling", "looks", "want", "alias"):
            yield from ((pk, text) for text in texts)
    else:
        yield from known.exclude(calling="").values_list("pk", "calling")
        yield from known.filter(looks_are_secret=False).exclude(looks="").values_list("pk", "looks")
        yield from known.filter(want_is_secret=False).exclude(want="").values_list("pk", "want")
    with_sheets = Character.objects.open_to(viewer).exclude(benefits="", notes="")
    for pk, benefits, notes in with_sheets.values_list("pk", "benefits", "notes"):
        yield pk, benefits
        yield pk, prose.reader_for(viewer).plain(links.as_a_players(notes))


def _of_neighborhoods(viewer: Viewer) -> Facts:
    for pk, city, safe_passage in KNOWN_ROWS["neighborhood"](viewer).values_list("pk", "city__name", "safe_passage"):
        yield pk, f"In {city}."
        yield pk, safe_passage


def _of_blocks(viewer: Viewer) -> Facts:
    columns = ["pk", "kind__name", "neighborhood__name", "neighborhood__city__name", "benefit"]
    for pk, kind, neighborhood, city, benefit in KNOWN_ROWS["block"](viewer).values_list(*columns):
        yield pk, f"{kind}, in {neighborhood}, {city}."
        yield pk, benefit
    for block_id, hook in Hook.objects.seen_by(viewer).values_list("block", "text"):
        yield block_id, _plain(viewer, hook)


def _of_herbs(viewer: Viewer, with_hidden_effects: bool) -> Facts:
    effects = Effect.objects.filter(campaign=viewer.campaign)
    if not with_hidden_effects:
        effects = effects.filter(hidden=False)
    names_by_herb = defaultdict(list)
    for herb_id, name in effects.values_list("herb", "name"):
        names_by_herb[herb_id].append(name)
    for herb_id, names in names_by_herb.items():
        yield herb_id, ", ".join(names)


def _of_creatures(viewer: Viewer) -> Facts:
    if viewer.is_gm:
        yield from KNOWN_ROWS["creature"](viewer).values_list("pk", "attack")


def _of_conditions(viewer: Viewer) -> Facts:
    for condition in conditions.known_to(viewer):
        yield condition.pk, conditions.effect(condition)


def _column_of(kind: str, column: str, viewer: Viewer) -> Facts:
    yield from KNOWN_ROWS[kind](viewer).values_list("pk", column)


def _knows_herb_lore(viewer: Viewer) -> bool:
    if viewer.is_gm:
        return True
    own_characters = Character.objects.open_to(viewer).party().with_stats()
    return any(herbal.knows_lore(character) for character in own_characters)


@dataclass(frozen=True)
class _FactSource:
    """What is searched of a kind besides its long texts."""

    load: Callable[[Viewer], Facts]
    reads: Reads = field(default_factory=Reads)


_NONE = _FactSource(lambda viewer: iter(()))
_FACTS = {
    "character": _FactSource(_of_characters),
    "neighborhood": _FactSource(_of_neighborhoods),
    "block": _FactSource(_of_blocks, rows(BlockKind, Hook)),
    "herb": _FactSource(partial(_of_herbs, with_hidden_effects=False), rows(Effect)),
    "herb with lore": _FactSource(partial(_of_herbs, with_hidden_effects=True), rows(Effect)),
    "skill": _FactSource(partial(_column_of, "skill", "other_names")),
    "trade": _FactSource(partial(_column_of, "trade", "benefit")),
    "condition": _FactSource(_of_conditions, rows(Condition.skills.through, Skill)),
    "creature": _FactSource(_of_creatures),
}
