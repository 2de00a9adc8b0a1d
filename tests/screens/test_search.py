"""Search finds the same through its indexes as it would by reading everything, whatever has been written since."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.log import word_index
from campaigns.log.action import EVERYONE, GM, Audience, acting, previewing
from campaigns.models import Campaign, Line
from campaigns.text.alphabet import fold
from campaigns.viewer import Viewer
from characters.models import Character
from cities.models import Block, City, Neighborhood
from journal.queries.name_index import NameIndex
from screens.queries import search as search_queries
from tests.support.cast import Cast
from tests.support.writing import results
from transfer.actions import campaigns
from transfer.campaign_file import reading, writing

SENTENCES = [
    "Éclairs cost 12b.",
    'She said "stop" AND left',
    "100% of a_b, or c\\d",
    "Straße ΟΔΟΣ ガラス",
    "NEAR(the mill) words: ^x* -y",
    "An ox",
]


@pytest.fixture(autouse=True)
def _few_recent_lines(monkeypatch):
    """So that a short log is searched through the index too."""
    monkeypatch.setattr(word_index, "RECENT_LINES", 2)


def tell(cast, *sentences, to=EVERYONE):
    """Returns the event. Later lines follow it, so that it is not among the recent ones."""
    with acting(cast.gm.member) as told:
        for sentence in sentences:
            told.tell("table", sentence, to)
    with acting(cast.gm.member) as action:
        for _ in range(word_index.RECENT_LINES):
            action.tell("table", "…", EVERYONE)
    return told.event


def found_lines(someone, query, count=20):
    return [line.text for line in word_index.latest_lines_with(someone.member, fold(query).split(), count)]


def viewer_of(someone):
    return Viewer(Campaign.objects.get(pk=someone.member.campaign_id), someone.member)


def found_names(someone, query):
    return [
        result.name for result in search_queries.search(viewer_of(someone), query) if result.kind not in ("log", "rule")
    ]


def assert_the_index_is_whole():
    if connection.vendor == "sqlite":
        connection.cursor().execute("INSERT INTO line_words (line_words, rank) VALUES ('integrity-check', 1)")


def test_any_piece_of_a_line_finds_the_lines_that_hold_it(cast):
    tell(cast, *SENTENCES)
    log = [line.text for line in Line.objects.seen_by(cast.gm.member).newest_first()]
    words = " ".join(SENTENCES).split()
    queries = {word[start:end] for word in words for start, end in ((0, None), (0, 2), (1, 4))} - {""}
    for query in [*queries, "ox an", "12b ECLAIR", "ox eclair", "a%b", "strasse", '"""']:
        expected = [text for text in log if all(word in fold(text) for word in fold(query).split())]
        assert found_lines(cast.gm, query) == expected, query


def test_the_latest_lines_come_first_whether_recent_or_not(cast):
    with acting(cast.gm.member) as action:
        for number in range(6):
            action.tell("table", f"needle {number}")
    assert found_lines(cast.gm, "needle", count=4) == ["needle 5", "needle 4", "needle 3", "needle 2"]


def test_the_index_gives_each_viewer_only_their_own_lines(cast):
    tell(cast, "needle for the GM", to=GM)
    tell(cast, "needle for Mercedes", to=Audience(gm=False, player_id=cast.player.member.pk))
    tell(Cast(), "needle at another table")
    found = [found_lines(someone, "needle") for someone in (cast.gm, cast.player, cast.other)]
    assert found == [["needle for the GM"], ["needle for Mercedes"], []]


def test_what_is_undone_or_only_previewed_is_not_found(cast):
    event = tell(cast, "A needle.")
    with previewing(cast.gm.member) as action:
        action.tell("table", "Another needle.")
    assert found_lines(cast.gm, "needle") == ["A needle."]
    cast.gm.undo(event)
    assert "A needle." not in found_lines(cast.gm, "needle")
    assert_the_index_is_whole()


def test_an_imported_log_is_found_and_a_deleted_one_leaves_the_index(cast):
    tell(cast, "A néedle.")
    content = writing.export(cast.campaign)
    assert "needle" not in str(content)
    imported = campaigns.import_campaign(cast.user, reading.read(content))
    campaigns.delete_campaign(viewer_of(cast.gm), cast.campaign.name)
    assert found_lines(cast.moved_to(imported.campaign).gm, "needle") == ["A néedle."]
    assert_the_index_is_whole()


def test_lines_written_during_a_migration_are_indexed_after_it(cast):
    word_index.suspend()
    tell(cast, "A needle.")
    word_index.install()
    assert found_lines(cast.gm, "needle") == ["A needle."]
    assert_the_index_is_whole()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite keeps the index in a table of its own.")
def test_a_flush_empties_the_index(cast):
    tell(cast, "A needle.")
    call_command("flush", interactive=False, verbosity=0)
    assert not connection.cursor().execute("SELECT rowid FROM line_words('needle')").fetchall()


def test_an_old_sqlite_searches_without_the_index(cast, monkeypatch):
    monkeypatch.setattr(word_index, "_sqlite_has_trigrams", lambda: False)
    word_index.install()
    tell(cast, "A needle.")
    assert found_lines(cast.gm, "needle") == ["A needle."]


def test_the_database_uses_the_index_for_the_older_lines(cast):
    tell(cast, *(f"Hay number {number}" for number in range(5000)))
    cursor = connection.cursor()
    explain = "EXPLAIN QUERY PLAN"
    if connection.vendor == "postgresql":
        explain = "EXPLAIN"
        cursor.execute("ANALYZE campaigns_line, campaigns_event")
    with CaptureQueriesContext(connection) as queries:
        assert found_lines(cast.gm, "needle") == []
    cursor.execute(f"{explain} {queries[-1]['sql']}")
    plan = str(cursor.fetchall())
    assert "line_words" in plan
    assert "latest_lines" not in plan


def test_names_follow_a_rename_its_undo_and_a_reveal(cast):
    vesk = cast.add("Vesk", is_npc=True, hidden=True)
    assert (found_names(cast.gm, "vesk"), found_names(cast.player, "vesk")) == (["Vesk"], [])
    with acting(cast.gm.member) as action:
        cast.all(Character).filter(pk=vesk.pk).update(name="Zorn")
        action.tell("table", "Renamed.")
    assert (found_names(cast.gm, "vesk"), found_names(cast.gm, "zorn")) == ([], ["Zorn"])
    cast.gm.undo()
    cast.gm.do("reveal", vesk)
    assert (found_names(cast.player, "vesk"), found_names(cast.gm, "zorn")) == (["Vesk"], [])


def test_a_place_is_hidden_with_its_city(cast):
    with acting(cast.gm.member):
        for model in (City, Neighborhood, Block):
            cast.all(model).update(revealed=True)
    assert "Keel Yard" in results(cast.player, "keel")
    with acting(cast.gm.member):
        cast.all(City).update(revealed=False)
    assert "Keel Yard" not in results(cast.player, "keel")


def test_what_a_preview_made_is_not_cached_for_a_player(cast):
    jane = cast.jane
    with previewing(cast.gm.member) as action:
        cast.all(Character).filter(pk=jane.pk).update(name="Zorn")
        assert NameIndex(action).as_known_to(cast.player.member).get(f"character:{jane.pk}").name == "Zorn"
    assert found_names(cast.player, "zorn") == []


def test_the_very_name_comes_first_and_then_names_before_texts(cast, monkeypatch):
    cast.add("Aaron", notes="Owes Zorn.")
    for name in ("Zorn", "Old Zorn", "Big Zorn"):
        cast.add(name)
    assert found_names(cast.gm, "zorn") == ["Zorn", "Big Zorn", "Old Zorn", "Aaron"]
    monkeypatch.setattr(search_queries, "MOST_THINGS", 2)
    assert found_names(cast.gm, "zorn") == ["Zorn", "Big Zorn"]


def test_a_second_search_or_suggestion_loads_no_names(cast):
    cast.gm.read("search", q="jane")
    cast.gm.read("suggest", q="j")
    with CaptureQueriesContext(connection) as queries:
        cast.gm.read("search", q="keel")
        cast.gm.read("suggest", q="ja")
    assert not [query for query in queries if "characters_" in query["sql"] or "cities_" in query["sql"]]
