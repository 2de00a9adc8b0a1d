from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from campaigns.log.action import acting
from campaigns.text.merging import merge
from characters.models import Character, Faction
from journal.actions import pages as page_actions
from journal.models import Page
from journal.queries.reader import Reader
from tests.support import secrets
from tests.support.crawling import steady, visit
from tests.support.secrets import GM_ONLY, MERCEDES_ONLY
from tests.support.writing import opened, retype, targets, write


def results(someone, query):
    return steady(someone.read("search", q=query)).partition('id="results"')[2].partition("</ul>")[0]


def test_a_page_is_for_the_gm_for_chosen_players_or_for_all(cast):
    pages = [
        write(cast.gm, "", audience=audience, readers=[cast.other.member]) for audience in ("private", "chosen", "all")
    ]
    assert [cast.player.get("page", page).status_code for page in pages] == [404, 404, 200]
    assert [cast.other.get("page", page).status_code for page in pages] == [404, 200, 200]
    assert cast.other.post("delete_page", pages[2]).status_code == 403
    cast.other.do("save_page", pages[1], **{**opened(cast.other, pages[1]), "audience": "all"})
    assert cast.player.get("page", pages[1]).status_code == 404


def test_the_actions_themselves_let_only_the_author_and_the_gm_share_or_delete(cast):
    page = write(cast.player, "Mine")
    with pytest.raises(PermissionDenied), acting(cast.other.member) as action:
        page_actions.delete(action, page)
    with acting(cast.other.member) as action:
        revision = page_actions.revise(Reader(action, page), page.text, "Ours", was="Mine")
        with pytest.raises(PermissionDenied):
            page_actions.save(action, page, revision, page_actions.Sharing(Page.Audience.PRIVATE, []))


def test_the_contents_are_paged(cast, monkeypatch):
    monkeypatch.setattr("journal.views.pages.TITLES_ON_A_PAGE", 2)
    for title in ("Oldest", "Middle", "Newest"):
        write(cast.gm, "", title=title)
    write(cast.gm, "", audience="private")
    first, second = cast.player.read("journal"), cast.player.read("journal", page=2)
    assert ("Newest" in first, "Oldest" in first, "1 to 2 of 3" in first) == (True, False, True)
    assert ("Newest" in second, "Oldest" in second) == (False, True)


@pytest.mark.parametrize(
    "passage",
    [
        ":::secret\nzzz\n:::",
        "::: SECRET\n\nzzz\n\n:::",
        "> :::secret zzz :::",
        ":::secret\nzzz",
        "::secret\nzzz\n::",
        ":::secret\n:::secret\n:::\nzzz\n:::",
    ],
)
def test_a_secret_passage_never_reaches_a_player_and_survives_their_edit(cast, passage):
    page = write(cast.gm, f"First\n\nSecond\n{passage}")
    assert "zzz" in cast.gm.read("page", page)
    told = cast.player.do("save_page", page, **{**opened(cast.player, page), "text": "Second\n\n:::\nThird"})
    assert told == "“Notes” is saved."
    seen = cast.player.read("page", page) + cast.player.read("edit_page", page) + results(cast.player, "second")
    assert ("Third" in seen, "zzz" in seen, "zzz" in cast.gm.read("page", page)) == (True, False, True)


def test_two_saves_of_one_page_lose_no_text(cast):
    page = write(cast.gm, "One\nTwo\nThree")
    gm, player = opened(cast.gm, page), opened(cast.player, page)
    cast.gm.do("save_page", page, **{**gm, "text": "One\nTwo, said the GM\nThree", "title": "Renamed"})
    assert "together with" in cast.player.do("save_page", page, **{**player, "text": "One\nTwo, said she\nThree\nFour"})
    page.refresh_from_db()
    assert (page.title, page.text) == ("Renamed", "One\nTwo, said the GM\nTwo, said she\nThree\nFour")


@given(*[st.lists(st.sampled_from("abcdef"), max_size=7)] * 3)
def test_a_merge_keeps_every_new_line_and_alone_is_the_edit(base, theirs, mine):
    def merged(theirs):
        return merge("\n".join(base), "\n".join(theirs), "\n".join(mine)).split()

    assert set(merged(theirs)) >= (set(theirs) | set(mine)) - set(base)
    assert merged(base) == mine


@pytest.mark.parametrize(
    "name", ["Mercedes", "Griffon", "Saltmarket", "Dockside", "Keel Yard", "myths of fiaja", "Catnip", "Other"]
)
def test_anything_can_be_linked_and_lists_what_mentions_it(cast, name):
    write(cast.gm, "", title="Other")
    page = write(cast.gm, f"Who | Why\n--|--\n[[{name}]] | So")
    (link,) = targets(cast.gm, page)
    assert "Notes" in visit(cast.gm, link).html.partition("Mentioned in")[2]


def test_a_link_survives_a_rename_and_a_deletion_leaves_its_name(cast):
    page = write(cast.gm, "[[Jane]] owes [[The Low Tide]].")
    with acting(cast.gm.member):
        cast.all(Faction).filter(name="The Low Tide").update(name="The High Tide")
    cast.gm.do("delete_character", cast.jane)
    assert opened(cast.player, page)["text"] == ["[[Jane]] owes [[The High Tide]]."]


def test_a_link_to_a_hidden_npc_tells_nothing_until_it_is_revealed(cast):
    vesk = cast.add("Vesk", is_npc=True, hidden=True)
    page = write(cast.gm, "Ask [[Vesk]].\nOr not.")
    guess = write(cast.player, f"[[Vesk]] [[character:{vesk.pk}=x]]", title="Guess")
    assert "/about/" not in cast.player.read("page", guess)
    retype(cast.player, page, "Ask", "Tell")
    assert "Vesk" not in cast.player.read("page", page) + cast.player.read("edit_page", page)
    cast.gm.do("reveal", vesk)
    assert ">Vesk</a>" in cast.player.read("page", page)


def test_raw_html_and_script_links_stay_text(cast):
    cast.add("<b>x", is_npc=True)
    html = cast.player.read(
        "page",
        write(
            cast.player,
            "<script>1</script> [a](javascript:alert(1)) ![b](http://elsewhere.example/c) [[<b>x]] [[<i>]]",
        ),
    )
    assert not any(text in html for text in ("<script>1", 'href="javascript', "<img", "<b>x", "<i>"))
    assert "&lt;script&gt;1" in html


def test_a_rewind_keeps_pages_even_those_that_link_to_what_it_removes(cast):
    cast.add("Tam")
    point, page = cast.last_event, write(cast.gm, "[[Tam]] was here.")
    cast.gm.do("rewind", point.number, version=cast.version)
    assert "Tam was here." in cast.player.read("page", page)


def test_search_ignores_case_and_accents_and_reaches_the_log(cast):
    cast.gm.do("money", cast.mercedes, amount="1", way="pay", reason="Éclairs")
    assert "Myths of Fiája" in results(cast.player, "FIAJA myths")
    assert "Éclairs" in results(cast.player, "eclair")
    assert "Chemist" in results(cast.player, "herbalist")
    assert "Nothing has" in results(cast.other, "eclair") + results(cast.player, "%")


def test_no_result_snippet_backlink_or_suggestion_gives_away_a_secret(demo):
    secrets.plant(demo)
    jane = demo.named(Character, "Jane")
    assert results(demo.gm, "zz").count(GM_ONLY) > 20
    assert MERCEDES_ONLY in results(demo.player, "zz")
    assert results(demo.other, "zz") == results(demo.other, "qqqq")
    assert demo.other.get("suggest", q="zz").json() == {"things": []}
    for query in ("e", "a", "shared", "jane", "belladonna", "vesk"):
        assert GM_ONLY not in results(demo.other, query) + demo.other.read("suggest", q=query)
    assert [
        someone.read("about", "character", jane).count('soft mention"')
        for someone in (demo.gm, demo.player, demo.other)
    ] == [4, 3, 2]  # Two are the recaps, which everyone reads.


def test_the_log_is_filtered_by_character_kind_and_date_and_paged(cast, monkeypatch):
    monkeypatch.setattr("screens.views.log.PAGE_LINES", 2)
    for day in (2, 3, 4, 5):
        cast.gm.do("set_date", day=day, month=0, year=1)
        cast.gm.do("hurt", cast.jane, damage=1)
        for character in (cast.mercedes, cast.jane):
            cast.gm.do("money", character, amount=str(day), way="pay")
    first = visit(
        cast.gm,
        f"{cast.url('log')}?character={cast.jane.pk}&kind=money+and+gear&since=3+frost&until=5+Frost,+year+1",
    )
    second = visit(cast.gm, next(link for link in first.links if "before=" in link))
    logs = [page.html.partition("</main>")[0] for page in (first, second)]  # The ledger below is not filtered.
    assert [[f"Jane pays {day}b" in log for day in (2, 3, 4, 5)] for log in logs] == [
        [False, False, True, True],
        [False, True, False, False],
    ]
    assert not any(text in logs[0] for text in ("Mercedes pays", "takes 1 damage"))
    assert "Write a date like" in cast.gm.read("log", since="soon")


def test_a_recap_holds_the_last_evening_as_all_players_heard_it(cast):
    cast.gm.do("hurt", cast.jane, damage=1)
    cast.campaign.events.update(at=F("at") - timedelta(days=7))
    cast.gm.do("hurt", cast.mercedes, damage=2)
    cast.gm.do("hurt", cast.mercedes, damage=1)
    cast.gm.undo()
    cast.gm.do("roll_dice", dice="1d6", secret="on")
    cast.gm.do("recap")
    page = cast.all(Page).get()
    assert (page.text, page.audience) == ("## 1 Frost, year 1\n\n- Mercedes takes 2 damage.", "private")


@pytest.mark.parametrize("meanwhile", ["deleted", "renamed"])
def test_an_edit_does_not_publish_a_secret_link_whose_target_has_changed(cast, meanwhile):
    boss = cast.add("Zzyx", is_npc=True, hidden=True)
    page = write(cast.gm, "It is [[Zzyx]], teh boss.")
    form = opened(cast.gm, page)
    with acting(cast.gm.member):
        boss.delete() if meanwhile == "deleted" else cast.all(Character).filter(pk=boss.pk).update(name="Other")
    retype(cast.gm, page, "teh", "the", form)
    shown = cast.player.read("page", page)
    assert ("(unknown), the boss" in shown, "Zzyx" in shown) == (True, False)


def test_an_edit_does_not_aim_a_link_at_a_new_namesake(cast):
    page = write(cast.gm, "[[Jane]] at teh inn.")
    write(cast.gm, "", title="Jane", audience="private")
    retype(cast.gm, page, "teh", "the")
    assert ">Jane</a> at the inn" in cast.player.read("page", page)


def test_a_player_who_deletes_a_page_leaves_the_gm_its_secret_passages(cast):
    page = write(cast.player, "Mine")
    retype(cast.gm, page, "Mine", "Mine\n:::secret\nzzz\n:::")
    assert cast.player.do("delete_page", page) == "“Notes” is deleted."
    assert "zzz" in cast.gm.read("page", cast.all(Page).get())
    assert ">Notes<" not in cast.player.read("journal")


def test_a_page_that_two_saves_made_too_long_can_still_be_saved(cast):
    page = write(cast.gm, "a" * 195_000)
    editors = [(cast.player, opened(cast.player, page), "b"), (cast.other, opened(cast.other, page), "c")]
    for someone, form, letter in editors:
        someone.do("save_page", page, **{**form, "text": f"{form['text'][0]}\n{letter * 4000}"})
    retype(cast.gm, page, "b", "d")
    form = opened(cast.gm, page)
    assert "A page holds" in cast.gm.refused("save_page", page, **{**form, "text": form["text"][0] + "e"})


def test_a_link_written_before_its_target_and_letters_that_only_look_alike(cast):
    write(cast.gm, "[[Zed]] has Bjørn’s hat.")
    assert "Notes" in cast.gm.read("about", "character", cast.add("Zed"))
    assert "Notes" in results(cast.player, "bjorn's")


def test_a_snippet_shows_the_word_even_after_letters_that_fold_to_two(cast):
    write(cast.gm, "Straße… " * 200 + "a needle " + "hay " * 200)
    assert "a needle hay" in results(cast.player, "needle")
