import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks import building, options, report, trees
from benchmarks.browser import Browser, Reply
from benchmarks.open_page import OpenPage


def test_the_benchmark_builds_a_campaign_with_ten_clashes(db, monkeypatch):
    for name, value in {"NPCS": 12, "EVENTS": 40, "UNDO_DEPTH": 5}.items():
        monkeypatch.setattr(building, name, value)
    seats = trees.Seats(**building._campaign("Small", 1))
    assert len(seats.clashes) == 10
    assert len(set(seats.players)) == 6


def test_the_earlier_flags_keep_their_meaning():
    chosen = options.parse(["--only", "SQLite", "--rounds", "5", "--tables", "3", "--seconds", "20"])
    assert (chosen.databases, chosen.rounds, chosen.tables, chosen.seconds) == (["SQLite"], 5, 3, 20)
    assert (chosen.measures, chosen.times_texts) == (options.MEASURES, True)

    chosen = options.parse(["--only", "SQLite", "--texts"])
    assert (chosen.measures, chosen.times_texts) == ([], True)


def test_only_picks_parts_and_measures_and_builds_no_tables_for_them():
    chosen = options.parse(["--only", "SQLite", "--only", "actions", "--only", "fight-cold"])
    assert [measure.name for measure in chosen.measures] == ["skill-test", "wound", "clash", "fight-cold"]
    assert (chosen.tables, chosen.times_texts) == (0, False)


def test_another_commit_is_given_only_the_pins_that_are_missing():
    requirements = f"""
        # A comment.
        pytest=={pytest.__version__}
            # via something
        django==1.0
        not-installed==2.0
        for-others==3.0 ; sys_platform == 'none'
    """
    assert trees.missing_pins(requirements) == ["django==1.0", "not-installed==2.0"]


def test_the_report_marks_a_miss():
    rows = [report.compared("Wound", "warm", figures, "ms", most=0.8, floor=10) for figures in ([80, 100], [90, 100])]
    assert report.table("SQLite", "abc", rows).splitlines()[2:] == [
        "| Measure | Cache | At most | abc | This tree | Ratio | To the floor |",
        "|---|---|---|---|---|---|---|",
        "| Wound | warm | 0.8 × | 100.0 ms | 80.0 ms | 0.80 × | 8.0 × |",
        "| Wound | warm | 0.8 × | 100.0 ms | 90.0 ms | **0.90 ×, a miss** | 9.0 × |",
    ]


class WholePages(Browser):
    """Answers as the first release's server does. Its stream tells of an action before the reply comes."""

    def __init__(self):
        super().__init__(port=0)
        self.requests = []
        self.version = 1
        self.news = asyncio.Queue()
        self.news.put_nowait({"data": "changed"})

    def beside(self):
        return self

    async def events(self, path):
        while True:
            yield await self.news.get()

    async def get(self, path, headers=None):
        self.requests.append("GET")
        return self.page(headers or {})

    async def post(self, path, fields, headers=None):
        self.requests.append("POST")
        self.version += 1
        self.news.put_nowait(self.event())
        await asyncio.sleep(0.01)
        return self.toast()

    def event(self):
        return {"data": "changed"}

    def page(self, headers):
        return Reply(200, {}, f'<body data-stream="/live/">{self.version}'.encode())

    def toast(self):
        return Reply(200, {"content-type": "text/html"}, b"Done")


class Regions(WholePages):
    """Answers as campaigns/web/responses.py does."""

    def event(self):
        return {"data": "changed", "id": str(self.version)}

    def update(self):
        return {"order": [f"digest{self.version}"], "html": {f"digest{self.version}": str(self.version)}}

    def page(self, headers):
        if "X-Held-Regions" not in headers:
            return super().page(headers)
        return Reply(200, {"x-campaign-version": str(self.version)}, json.dumps(self.update()).encode())

    def toast(self):
        answer = {"toast": "Done", "page": {"version": self.version, "update": self.update()}}
        return Reply(200, {"content-type": "application/json"}, json.dumps(answer).encode())


@pytest.mark.parametrize(("server", "requests"), [(WholePages, ["POST", "GET", "GET"]), (Regions, ["POST"])])
def test_the_actor_makes_the_requests_that_its_servers_script_would(server, requests):
    async def act():
        browser = server()
        async with asyncio.TaskGroup() as tasks, asyncio.timeout(10):
            page = OpenPage(browser, "/c/1/", tasks)
            following = tasks.create_task(page.follow())
            await page.caught_up()
            browser.requests.clear()
            page.expect_news()
            assert await page.act("/c/1/dice/roll/", {}) == "Done"
            await page.caught_up()
            following.cancel()
        assert page.html.endswith("2")
        assert browser.requests == requests

    with ThreadPoolExecutor() as pool:  # Playwright may be keeping an event loop in this thread.
        pool.submit(asyncio.run, act()).result()
