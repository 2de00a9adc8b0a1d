"""One action by the GM, and the refresh of the GM's page and six phones: its CPU time, its delay and its bytes."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from statistics import mean, median

from benchmarks.browser import find, words_of
from benchmarks.measures.bench import IN_PLAY, Bench, Campaign, percentile_95
from benchmarks.report import Row, compared
from benchmarks.sites import cpu_times
from benchmarks.table import Outcome, Table, open_table

MOST_CPU = 0.8
MOST_DELAY = 0.7
MOST_BYTES = 0.1

Form = tuple[str, dict[str, object]]


@dataclass(frozen=True)
class Action:
    label: str
    form: Callable[[Campaign, int], Form]
    """The address and fields for a turn."""
    share_of_rounds: float
    news: str = ""
    """A pattern for words of the toast that every phone must come to show."""
    is_undone: bool = False
    in_fight: bool = False


@dataclass
class Samples:
    outcomes: list[Outcome] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)


async def skill_test(bench: Bench) -> list[Row]:
    def form(campaign: Campaign, turn: int) -> Form:
        return campaign.next_skill_test()

    return await _measure(bench, Action("A skill test", form, share_of_rounds=1, news=r"(Hero \d tests [^.]+)"))


async def wound(bench: Bench) -> list[Row]:
    def form(campaign: Campaign, turn: int) -> Form:
        unhurt = campaign.hero_ids[1::2]
        return f"{campaign.seats.home}characters/{unhurt[turn % len(unhurt)]}/hurt/", {"damage": 1}

    news = r"(Hero \d takes 1 damage)"
    return await _measure(bench, Action("A wound", form, share_of_rounds=0.3, news=news, is_undone=True))


async def clash(bench: Bench) -> list[Row]:
    def form(campaign: Campaign, turn: int) -> Form:
        return campaign.seats.clashes[turn % len(campaign.seats.clashes)], {}

    # It has no `news`: players are told it in other words, since they know the foes only as strangers.
    action = Action("A clash in the fight of 20", form, share_of_rounds=0.25, is_undone=True, in_fight=True)
    return await _measure(bench, action)


async def _measure(bench: Bench, action: Action) -> list[Row]:
    campaigns = await bench.usual_campaigns()
    samples = [Samples() for _ in campaigns]
    async with AsyncExitStack() as stack:
        tables = []
        for campaign in campaigns:
            gm_address = campaign.seats.fight if action.in_fight else campaign.seats.home
            tables.append(await stack.enter_async_context(open_table(campaign.site, campaign.seats, gm_address)))

        for turn, counts in enumerate(bench.turns(action.share_of_rounds)):
            for campaign, table, sampled in zip(campaigns, tables, samples, strict=True):
                outcome, cpu = await _act(campaign, table, action.form(campaign, turn), counts)
                _check_phones(table, action, outcome)
                if counts:
                    sampled.outcomes.append(outcome)
                    sampled.cpu.append(cpu)
                if action.is_undone:
                    await table.undo(outcome)
            await bench.time_the_floor()
    return _rows(action.label, samples, bench.floor_meanwhile())


async def _act(campaign: Campaign, table: Table, form: Form, counts: bool) -> tuple[Outcome, float]:
    """The outcome, and the CPU time of the server and its PostgreSQL processes."""
    process_ids = campaign.site.process_ids()
    before = cpu_times(process_ids)
    outcome = await table.act(*form, is_measured=counts)
    after = cpu_times(process_ids)
    after |= cpu_times([pid for pid in campaign.site.process_ids() if pid not in before])  # New connections.
    return outcome, sum(used - before.get(pid, 0) for pid, used in after.items())


def _check_phones(table: Table, action: Action, outcome: Outcome) -> None:
    if not outcome.reached_all:
        raise RuntimeError(f"{action.label} did not reach every page in time.")
    if action.news:
        news = find(action.news, words_of(outcome.toast))
        if behind := table.phones_without(news):
            raise RuntimeError(f"{behind} of the phones never showed “{news}”.")


def _rows(label: str, samples: list[Samples], floor: float) -> list[Row]:
    cpu = [median(sampled.cpu) for sampled in samples]
    delays = [percentile_95([outcome.milliseconds for outcome in sampled.outcomes]) for sampled in samples]
    average = [mean(mean(outcome.bytes_by_phone) for outcome in sampled.outcomes) / 1000 for sampled in samples]
    most = [mean(max(outcome.bytes_by_phone) for outcome in sampled.outcomes) / 1000 for sampled in samples]
    return [
        compared(f"{label}: server CPU", IN_PLAY, cpu, "ms", MOST_CPU, floor),
        compared(f"{label}: to six phones, 95th percentile", IN_PLAY, delays, "ms", MOST_DELAY, floor),
        compared(f"{label}: bytes to the average phone", IN_PLAY, average, "kB", MOST_BYTES),
        compared(f"{label}: bytes to the phone that is sent most", IN_PLAY, most, "kB", MOST_BYTES),
    ]
