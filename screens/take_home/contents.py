"""What goes into a player's file. All of it comes from the queries and regions that draw their own pages."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from campaigns.viewer import Viewer
from characters.models import Character
from characters.queries.households import Household, households_of
from downtime.queries import agenda, forecast
from downtime.queries.forecast import Schedule
from downtime.queries.timeline import Timeline
from herblore.queries import shelves
from journal.models import Page
from journal.queries import prose
from journal.queries.evenings import recaps_for
from journal.queries.name_index import NameIndex
from journal.queries.reader import Reader
from journal.queries.rendering import ReadableText
from screens.queries.handouts import Handout, handouts_for, kept_by
from screens.queries.sheets import characters_in_order, is_played_out, usable_ids
from screens.regions import sheet as regions
from threads.models import Thread
from threads.queries import ShownThread, all_threads

DAYS_AHEAD = 90


@dataclass(frozen=True)
class DrawnSheet:
    character: Character
    notices: Markup
    first_column: list[Markup]
    second_column: list[Markup]
    gear: Markup


@dataclass(frozen=True)
class ReadablePage:
    pk: int
    title: str
    text: ReadableText


@dataclass(frozen=True)
class ReadableThread:
    thread: ShownThread
    text: ReadableText


@dataclass(frozen=True)
class Contents:
    sheets: list[DrawnSheet]
    stash: Markup
    stores: list[shelves.Stores]
    households: list[Household]
    schedules: list[Schedule]
    timeline: Timeline
    coming_up: list[agenda.Due]
    threads: list[ReadableThread]
    recaps: list[ReadablePage]
    handouts: list[Handout]
    own_pages: list[ReadablePage]


def contents_for(viewer: Viewer) -> Contents:
    """The viewer is a player. Characters who are still in play come first, as do the latest recaps and handouts."""
    character_ids = tuple(pk for pk, is_npc in usable_ids(viewer, None).items() if not is_npc)
    characters = sorted(characters_in_order(viewer, character_ids), key=is_played_out)
    stash = Markup()
    if characters:
        stash = regions.stash(viewer, character_ids, characters[0].pk)
    followed = [character for character in agenda.followed(viewer) if not is_played_out(character)]
    schedules = forecast.schedules(viewer, followed)
    approved = forecast.schedules(viewer, followed, proposals=False)
    recaps = _readable(viewer, reversed(recaps_for(viewer)))
    own_pages = Page.objects.seen_by(viewer).filter(author=viewer.member).only("title", "public_text")
    notes = _readable(viewer, own_pages)
    return Contents(
        sheets=[_drawn_sheet(viewer, character_ids, character) for character in characters],
        stash=stash,
        stores=[stores for stores in shelves.stores(viewer) if stores.stock or stores.supplies],
        households=[household for household in households_of(viewer) if household.serving or household.debts],
        schedules=schedules,
        timeline=Timeline(viewer.today, schedules),
        coming_up=agenda.agenda(viewer, approved, viewer.today, viewer.today + DAYS_AHEAD),
        threads=_threads(viewer),
        recaps=recaps,
        handouts=_handouts(viewer, but_for=recaps + notes),
        own_pages=notes,
    )


def anchors_in(viewer: Viewer, contents: Contents) -> dict[str, str]:
    """By the address of a page of the site, the id of the part of the file that stands for it."""
    anchors = {
        viewer.url("dashboard"): "my-sheets",
        viewer.url("gear"): "my-gear",
        viewer.url("downtime"): "my-plans",
        viewer.url("calendar"): "my-calendar",
        viewer.url("journal"): "my-notes",
        viewer.url("log"): "my-story",
        viewer.url("handouts"): "my-handouts",
    }
    known = NameIndex(viewer)
    for shown in kept_by(viewer):
        if shown.kind != "picture" and (thing := known.get(shown.key)):
            anchors[known.url(thing)] = f"my-handout-{shown.pk}"
    for readable in contents.threads:
        anchors[viewer.url("about", "thread", readable.thread.pk)] = f"my-thread-{readable.thread.pk}"
    for sheet in contents.sheets:
        pk = sheet.character.pk
        anchors[viewer.url("sheet", pk)] = anchors[viewer.url("about", "character", pk)] = f"my-sheet-{pk}"
    for household in contents.households:
        for retainer in household.serving:
            anchors[viewer.url("sheet", retainer.character_id)] = f"my-household-{household.employer.pk}"
            if squad_id := retainer.character.squad_id:
                anchors[viewer.url("squad", squad_id)] = f"my-household-{household.employer.pk}"
    for page in contents.recaps + contents.own_pages:
        anchors[viewer.url("page", page.pk)] = f"my-page-{page.pk}"
    return anchors


def _drawn_sheet(viewer: Viewer, character_ids: tuple[int, ...], character: Character) -> DrawnSheet:
    pk = character.pk
    return DrawnSheet(
        character,
        notices=regions.notices(viewer, character_ids, pk),
        first_column=[regions.skills(viewer, character_ids, pk), regions.life(viewer, character_ids, pk)],
        second_column=[
            regions.conditions(viewer, character_ids, pk),
            regions.body(viewer, character_ids, pk),
            regions.retainers(viewer, regions.retainer_ids(viewer, pk)),
        ],
        gear=regions.gear(viewer, character_ids, pk),
    )


def _handouts(viewer: Viewer, but_for: list[ReadablePage]) -> list[Handout]:
    """A page that has a place of its own in the file is not there again as a handout."""
    page_ids = {page.pk for page in but_for}
    repeats = {shown.pk for shown in kept_by(viewer) if shown.kind == "page" and shown.thing_id in page_ids}
    return [handout for handout in reversed(handouts_for(viewer)) if handout.pk not in repeats]


def _threads(viewer: Viewer) -> list[ReadableThread]:
    descriptions = dict(Thread.objects.seen_by(viewer).values_list("pk", "description"))
    return [
        ReadableThread(thread, prose.readable(viewer, descriptions.get(thread.pk, "")))
        for thread in all_threads(viewer)
    ]


def _readable(viewer: Viewer, pages: Iterable[Page]) -> list[ReadablePage]:
    return [ReadablePage(page.pk, page.title, ReadableText(page.public_text, Reader(viewer, page))) for page in pages]
