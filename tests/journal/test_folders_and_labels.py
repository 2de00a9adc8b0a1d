"""Folders, tags and aliases, and what players may learn of them."""

import re

import pytest

from journal.models import LONGEST_PAGE, Page
from journal.text.columns import derived_columns
from tests.support.writing import article, opened, results, retype, targets, typed, words, write

VARRO = "---\naliases: [Grey Man]\ntags: [villain]\n---\nA miller. #npc/miller %% #doomed %%"


def listed(someone, **query):
    return re.findall(r'class="name"[^>]*>([^<]*)</a>', someone.read("journal", **query).partition("<main")[2])


def suggested(someone, typed_so_far):
    return [(thing["name"], thing["link"]) for thing in someone.get("suggest", q=typed_so_far).json()["things"]]


@pytest.mark.parametrize(
    ("front_matter", "aliases", "tags"),
    [
        ("aliases:\n  - No\n  - 007\n  - 'A, B'\ntags:\n- a\n- '#B/c'", "No\n007\nA, B", "#a #b/c "),
        ("alias: A, B\ntag: a, b c", "A\nB", "#a #b #c "),
        ("Aliases:\n\t- A\ntags: [#a, #b] # why", "A", "#a #b "),
        ("title: a: b\naliases: [A, B\ntags: a", "A\nB", "#a "),
        ("aliases:\ntags: null\nother:\n  - x", "", ""),
        ('aliases: ["a\\0\\ud800", "\\UFFFFFFFF"]\ntags: !!python/name:os.system x', "", "#x "),
    ],
)
def test_front_matter_is_read_as_people_write_it(front_matter, aliases, tags):
    columns = derived_columns(f"---\n{front_matter}\n---\n")
    assert (columns["aliases"], columns["tags"], columns["public_tags"]) == (aliases, tags, "")


def test_only_a_word_after_a_space_and_a_hash_is_a_tag():
    text = "# Heading\n#One, #Rosé. #42 #a-b_c a#b `#code` [[Mill #Cellar]] http://a.example/#top\n```\n#fff\n```\n#one"
    assert derived_columns(text)["tags"] == "#one #rosé #a-b_c "


def test_the_gm_browses_by_folder_and_by_tag(cast):
    for title, folder, text in [("B", "/People\\ Foes/", VARRO), ("A", "People", "#npcs"), ("C", "", "#npc")]:
        write(cast.gm, text, title=title, folder=folder)
    assert (listed(cast.gm), listed(cast.gm, folder="People")) == (["People", "C"], ["Foes", "A"])
    assert listed(cast.gm, folder="People/Foes") == listed(cast.gm, tag="#Villain") == ["B"]
    assert listed(cast.gm, tag="npc") == ["B", "C"]
    assert "This folder is empty" in cast.gm.read("journal", folder="No\0where")
    assert 'value="People"' in cast.gm.read("edit_page", folder="People").partition("<datalist")[0]


def test_a_save_keeps_a_folder_that_was_changed_elsewhere(cast):
    page = write(cast.gm, "One", folder="Old")
    stale = opened(cast.gm, page)
    cast.gm.do("save_page", page, **{**stale, "folder": "New"})
    retype(cast.gm, page, "One", "Two", stale)
    cast.player.do("save_page", page, **{**opened(cast.player, page), "folder": "Theirs"})
    cast.gm.do("save_page", page, title="Notes", text="Three", was="Two", audience="all")
    assert cast.all(Page).get().folder == "New"


def test_the_gm_finds_a_page_by_its_alias(cast):
    write(cast.gm, "The grey man is a rumour.", title="A rumour")
    varro = write(cast.gm, VARRO, title="Varro")
    assert targets(cast.gm, write(cast.gm, "[[grey man]]")) == [cast.url("page", varro)]
    assert suggested(cast.gm, "grey m") == [("Grey Man (Varro)", "Varro")]
    found = results(cast.gm, "grey man")
    assert found.index("Varro") < found.index("A rumour")


def test_a_folder_picks_among_namesakes(cast):
    north, south = (write(cast.gm, "", title="Inn", folder=folder) for folder in ("Isle/North", "Isle/South"))
    page = write(cast.gm, "[[South/Inn]] [[isle/north/Inn.md]]")
    assert targets(cast.gm, page) == [cast.url("page", south), cast.url("page", north)]
    assert typed(cast.gm, page) == "[[Isle/South/Inn]] [[Isle/North/Inn]]"
    assert "Isle" not in typed(cast.player, page)


def test_players_can_neither_see_nor_test_a_folder_an_alias_or_a_secret_tag(cast):
    write(cast.gm, "", title="Varro", folder="Friends")
    varro = write(cast.gm, VARRO, title="Varro", folder="Traitors")
    sent = cast.player.read("journal") + cast.player.read("page", varro) + cast.player.read("edit_page", varro)
    assert not [word for word in ("Traitors", "Grey Man", "villain", "doomed") if word in sent]
    assert listed(cast.player, tag="npc") == ["Varro"]
    assert listed(cast.player, tag="villain") == listed(cast.player, tag="doomed") == []
    assert "villain" not in cast.player.read("journal", tag="villain")
    assert "Traitors" not in cast.player.read("journal", folder="Traitors") + cast.player.read(
        "edit_page", folder="Traitors"
    )
    assert listed(cast.player, folder="Traitors") == listed(cast.player, folder="Nowhere") == ["Varro", "Varro"]
    assert (suggested(cast.player, "grey m"), "Varro" in results(cast.player, "grey man")) == ([], False)
    guesses = write(cast.player, "[[Grey Man]] [[Traitors/Varro]] [[Friends/Varro]] [[Nowhere/Varro]]")
    assert words(cast.player, guesses) == "Grey Man Varro Varro Varro"
    assert len(set(targets(cast.player, guesses))) == 1


@pytest.mark.parametrize("then", ["nothing", "the alias goes", "the page goes"])
def test_a_link_by_an_alias_that_came_later_never_shows_it(cast, then):
    page = write(cast.gm, "[[Grey Man]]")
    varro = write(cast.gm, VARRO, title="Varro", audience="private")
    if then == "the alias goes":
        retype(cast.gm, varro, "[Grey Man]", "[]")
    elif then == "the page goes":
        cast.gm.do("delete_page", varro)
    assert words(cast.player, page) == "(unknown)"


def test_a_page_holds_200_000_characters_in_any_script_and_no_more(cast):
    page = write(cast.gm, "道" * LONGEST_PAGE)
    form = opened(cast.gm, page)
    assert "200,000 characters" in cast.gm.refused("save_page", page, **{**form, "text": "道" * (LONGEST_PAGE + 1)})
    body = "&".join(f"{name}={'%F0%9F%90%89' * LONGEST_PAGE}" for name in ("text", "was")) + "&title=A&audience=all"
    response = cast.gm.client.post(cast.url("save_page"), body, "application/x-www-form-urlencoded")
    assert response.status_code == 302


def test_an_ordinary_note_of_that_length_is_laid_out(cast):
    section = (
        "## A day\n\nWe met [[Jane]] at the **old mill**, and she told us what the tide had brought in *that* night.\n"
        "Nobody believed her at first, but the miller had seen it too. %%He lies.%%\n\n"
        "- [ ] Ask [[Mercedes]] about the boat\n- Buy rope and lamp oil\n\n> [!note] Read aloud\n> The wheel turns.\n\n"
        "| Item | Price |\n|---|---|\n| Rope | 3b |\n| Oil | 1b |\n\n"
    )
    times = LONGEST_PAGE // len(section)
    page = write(cast.gm, section * times)
    assert article(cast.gm, page).count("<table>") == article(cast.player, page).count("<table>") == times
