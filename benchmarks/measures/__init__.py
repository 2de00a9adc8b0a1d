"""Every measure, in the order of the report. Times are in milliseconds, from sending a request to reading its reply."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.measures import actions, crowd, large, others, pages, rehearsal, vault
from benchmarks.measures.bench import Bench
from benchmarks.report import Row


@dataclass(frozen=True)
class Measure:
    part: str
    name: str
    take: Callable[[Bench], Awaitable[list[Row]]]
    in_fight: bool = False


def _of_pages() -> list[Measure]:
    measures = []
    for name, page in pages.PAGES.items():
        measures.append(Measure("pages", f"{name}-warm", partial(pages.warm, page), page.in_fight))
    for name, page in pages.PAGES.items():
        measures.append(Measure("pages", f"{name}-cold", partial(pages.cold, page), page.in_fight))
    return measures


def _of_the_large_campaign() -> list[Measure]:
    measures = []
    for name, page in large.PAGES.items():
        measures.append(Measure("large", name, partial(large.in_play, page)))
        measures.append(Measure("large", f"{name}-cold", partial(large.cold, page)))
    return measures


MEASURES = [
    Measure("actions", "skill-test", actions.skill_test),
    Measure("actions", "wound", actions.wound),
    Measure("actions", "clash", actions.clash, in_fight=True),
    *_of_pages(),
    *_of_the_large_campaign(),
    Measure("others", "season", others.season),
    Measure("others", "weight", others.weight, in_fight=True),
    Measure("rehearsal", "six-against-six", rehearsal.six_against_six),
    Measure("tables", "crowd", crowd.many_tables),
    Measure("imports", "vault", vault.import_and_undo),  # Last, since it raises the server's peak memory.
]
