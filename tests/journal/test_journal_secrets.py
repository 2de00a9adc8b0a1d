"""What a GM meant as secret in the journal never reaches a player."""

import json
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from hypothesis import given
from hypothesis import strategies as st

from campaigns.log.action import acting
from campaigns.text import passages
from characters.models import Character
from journal.models import Page
from journal.text import keeping_secrets
from journal.text.links import in_double_brackets
from journal.text.upgrading import upgraded
from rulebook.errors import RuleError
from tests.support.building import edited
from tests.support.writing import all_that_is_sent, article, opened, results, retype, sample, typed, words, write
from transfer.actions.campaigns import import_campaign
from transfer.campaign_file import reading

CLOSED_SECRETS = [
    "> [!secret]\n> zzz",
    ">[!SECRET]+ zzz",
    "> [!secret]- zzz\n>\n> zzz\nzzz",
    "> [!secret|wide] zzz",
    "> [!gm]\n> zzz",
    "> [!note]\n> > [!secret]\n> > zzz",
    "> [!secret]\n> > [!note]\n> > zzz\n>\n> zzz",
    "- item\n  > [!secret]\n  > zzz",
    "1. > [!secret] zzz\n   > zzz",
    "- item\n\t- > [!secret]\n\t  > zzz",
    "```ad-secret\ntitle: zzz\n\nzzz\n```",
    "````ad-secret\n```\nzzz\n```\nzzz\n````",
    "%% zzz %%",
    "A word %%zzz%% and %%zzz%% more",
    "%%\nzzz\n\n# zzz\n%%",
    "- item %%zzz\n- zzz%%",
    "> quote %% zzz %%",
    "| a |\n|---|\n| %%zzz%% |",
    "`%%` starts one: %%zzz%%",
    "<!-- zzz -->",
    "A<!--zzz-->word",
    "<!--\nzzz\n\nzzz\n-->",
    "<!— zzz —>",
    "<!-- <!-- zzz --> zzz -->",
    ":::secret :: secret\nzzz\n:::",
    ":::\xa0secret\nzzz\n:::",
    "[//]: # (zzz)",
    "[_]: # (zzz)",
    '[hidden]: <> "zzz"',
    ":::gm\nzzz\n:::",
    "::: Private\nzzz\n:::",
    "::: {.hidden}\nzzz\n:::",
    ":::secret\n%%\n:::\nzzz\n%%\n:::",
    ":::secret\n:::note\nzzz\n:::\nzzz\n:::",
]
OPEN_SECRETS = [
    "%% zzz\n\nzzz",
    "<!-- zzz\n\nzzz",
    "- :::secret\n\nzzz",
    "<!-- 5%% --> %% zzz %%",
    "[[character:1!zzz||a %% b]]",
    "%%zzz%%%%zzz%%",
]
MARKS = [
    ":::secret",
    ":::",
    "::::",
    "> :::",
    "a:: secret",
    "::\xa0secret",
    "%%",
    "<!--",
    "-->",
    "```",
    "> [!secret]",
    "",
]


@pytest.mark.parametrize("secret", CLOSED_SECRETS + OPEN_SECRETS)
def test_every_way_to_write_a_secret_hides_it(secret):
    public, _ = passages.split(f"Before\n\n{secret}\n\nAfter")
    assert ("Before" in public, "zzz" in public, "After" in public) == (True, False, secret in CLOSED_SECRETS)


def test_callouts_and_comments_reach_a_player_on_no_path_and_outlast_their_edit(cast):
    page = write(cast.gm, sample("other-secrets"))
    assert words(cast.player, page) == typed(cast.player, page) == "The mill stands idle."
    retype(cast.player, page, "idle.", "idle.\nWe left.")
    assert words(cast.player, page) == "The mill stands idle. We left."
    for word in ("drowned", "sack", "spy"):
        assert word not in all_that_is_sent(cast.player, page)
        assert ("Notes" in results(cast.player, word), "Notes" in results(cast.gm, word)) == (False, True)
        assert word in words(cast.gm, page)


@given(st.lists(st.sampled_from(CLOSED_SECRETS + OPEN_SECRETS[:3] + ["Plain words"] * 9), max_size=4), st.data())
def test_no_edit_by_a_player_uncovers_or_loses_a_secret(blocks, data):
    stored = "\n\n".join(blocks)
    public, secrets = passages.split(stored)
    start, end = sorted(data.draw(st.integers(0, len(public))) for _ in range(2))
    added = data.draw(st.sampled_from(["", "new", "\n", "`", "\n:::\n", "-->"]))
    edited = (public[:start] + added + public[end:]).strip()
    try:
        saved = keeping_secrets.with_secrets_of(stored, edited)
    except RuleError:
        return
    assert passages.split(saved)[0].count("zzz") == edited.count("zzz")
    assert saved.count("zzz") == edited.count("zzz") + sum(secret.text.count("zzz") for secret in secrets)


def test_a_player_is_told_why_a_comment_is_not_theirs_to_write(cast):
    assert "Only the GM" in cast.player.refused("save_page", title="Mine", text="a %%b%%", audience="all")


def test_the_gm_cannot_put_a_comment_in_notes_that_a_player_reads(cast):
    assert "GM's notes" in cast.gm.refused("notes", cast.jane, text="Owes 3b %%to a spy%%", was="")
    cast.other.do("notes", cast.jane, text="100%% sure", was="")
    cast.gm.do("notes", cast.jane, text="Owes 3b. 100%% sure", was="100%% sure")
    cast.gm.do("gm_notes", cast.jane, text="%%a spy%%", was="")
    assert (cast.jane.notes, cast.jane.gm_notes) == ("Owes 3b. 100%% sure", "%%a spy%%")


@pytest.mark.parametrize("is_shared_first", [False, True])
def test_a_link_written_before_its_hidden_target_is_unknown(cast, is_shared_first):
    page = write(cast.gm, "Ask [[Judge Orsolya]].", audience="all" if is_shared_first else "private")
    judge = cast.add("Judge Orsolya", is_npc=True, hidden=True)
    if not is_shared_first:
        cast.gm.do("save_page", page, **{**opened(cast.gm, page), "audience": "all"})
    assert words(cast.player, page) == "Ask (unknown)."
    assert "Orsolya" not in all_that_is_sent(cast.player, page)
    assert "Notes" not in results(cast.player, "orsolya")
    cast.gm.do("reveal", judge)
    assert words(cast.player, page) == "Ask Judge Orsolya."
    assert "Notes" in results(cast.player, "orsolya")


def test_no_way_to_write_a_link_names_someone_hidden(cast):
    cast.add("Count Varro", is_npc=True, hidden=True)
    links = [
        "[[count varro]] [[ Count  Varro ]] [[People/Count Varro.md]] ![[Count Varro]] [[Count Varro#Plans]]",
        "[[Count Varro^a1]] [[Count Varro#^a1|he]] `[[Count Varro]]` [he](Count%20Varro.md) ![[Count Varro.png|300]]",
        """[he](Count%20Varro.md "A friend") [he](<Count Varro.md> 'A friend') [he]( Count%20Varro.md )""",
        "[he](People%20(old)/Count%20Varro.md) [he](Count%20Varro.md#Plans%20(new))",
        "[he](Count%20Varro) [he](<Count Varro>) [he](People/Count%20Varro#Plans) ![](Varro.png) ![he](Art/Varro.JPG)",
        "# [[Count Varro]]\n\n```[[Count Varro]]\n[[Count Varro]]\n```",
        '[a](http://b.example "[[Count Varro]]")\n\n|a|\n|-|\n|[[Count Varro\\|he]]|',
    ]
    page = write(cast.gm, "\n\n".join(links))
    assert "varro" not in all_that_is_sent(cast.player, page).lower()
    assert "Notes" not in results(cast.player, "varro")


def test_a_link_is_unknown_once_its_target_is_hidden_again(cast):
    tam = cast.add("Tam", is_npc=True)
    page = write(cast.gm, "[[Tam]]")
    with acting(cast.gm.member):
        cast.all(Character).filter(pk=tam.pk).update(hidden=True)
    assert words(cast.player, page) == "(unknown)"
    assert "Notes" not in results(cast.player, "tam")


def test_a_players_guess_reads_the_same_whether_or_not_someone_is_hidden(cast):
    cast.add("Vesk", is_npc=True, hidden=True)
    assert article(cast.player, write(cast.player, "[[Vesk]] [[Vusk]]")).strip() == "<p>Vesk Vusk</p>"


def test_the_gm_sees_which_links_are_unknown_to_readers_or_lead_nowhere(cast):
    cast.add("Vesk", is_npc=True, hidden=True)
    page = write(cast.gm, "[[Jane]], [[Vesk]], [[Vesk|he]], [[Nobody]] %%[[Vesk]]%%")
    marked = "Jane, Vesk readers see (unknown), he unlinked for readers, Nobody leads nowhere: create it secret Vesk"
    assert (words(cast.gm, page), words(cast.player, page)) == (marked, "Jane, (unknown), he, Nobody")


def test_ticking_a_player_on_a_page_for_everyone_shares_it_with_them_alone(cast):
    page = write(cast.gm, "")
    cast.gm.do("save_page", page, **{**opened(cast.gm, page), "readers": [cast.other.member]})
    assert [someone.get("page", page).status_code for someone in (cast.player, cast.other)] == [404, 200]
    cast.gm.do("save_page", page, **{**opened(cast.gm, page), "audience": "all"})
    assert cast.player.get("page", page).status_code == 200


def test_ticks_count_on_a_new_page_too(cast):
    form = {"title": "New", "initial-audience": "private", "readers": [cast.other.member]}
    assert "Chosen players" in cast.gm.refused("save_page", audience="private", **form)
    cast.gm.do("save_page", audience="all", **form)
    assert cast.all(Page).get().audience == "chosen"


OLD_PAGE = "Open %%zzz%%\n\n> [!secret] zzz\n\n:::secret\nKind:: Secret\n:::\nzzz\n:::\n\nKind:: Secret\nzzz\n:::\nEnd"
OLD_DIARY = "I am 100%% sure of [[Vesk]]."


def test_a_stored_page_gets_the_new_markup_and_keeps_its_old_secrets(cast):
    cast.add("Vesk", is_npc=True, hidden=True)
    gms, diary, annotated = write(cast.gm, ""), write(cast.player, ""), write(cast.player, "Open")
    retype(cast.gm, annotated, "Open", "Opened")
    with acting(cast.gm.member):
        for page, text in ((gms, OLD_PAGE), (diary, OLD_DIARY), (annotated, OLD_PAGE)):
            Page.objects.filter(pk=page.pk).update(text=text, public_text=text, words="", public_words="")
        apps_then = MigrationLoader(None).project_state(("play", "0002_search_columns")).apps
        migration = import_module("play.migrations.0003_new_secret_markup")
        migration.upgrade_pages(apps_then, SimpleNamespace(connection=connection))
    shown = [words(cast.player, page) for page in (gms, diary, annotated)]
    assert shown == ["Open End", "I am 100%% sure of Vesk.", "Open End"]
    assert ("Notes" in results(cast.player, "zzz"), "Notes" in results(cast.player, "sure")) == (False, True)
    assert words(cast.gm, gms).count("zzz") == 4


def test_so_does_a_page_in_a_version_1_file(cast):
    document = json.loads((Path(__file__).parents[1] / "fixtures" / "campaign-v1.json").read_bytes())
    story, _, _, diary, *_ = document["tables"]["play.page"]
    story["text"] = story["public_text"] = OLD_PAGE
    diary["text"] = diary["public_text"] = OLD_DIARY
    cast.moved_to(import_campaign(cast.user, reading.read(json.dumps(document).encode())).campaign)
    shown = [words(cast.player, cast.all(Page).get(title=page["title"])) for page in (story, diary)]
    assert shown == ["Open End", "I am 100%% sure of Vesk."]


@given(st.lists(st.sampled_from(MARKS), max_size=9))
def test_whatever_the_first_markup_hid_stays_hidden(marks):
    lines, depth = [], 0
    for mark in marks:
        depth += mark.endswith("secret") - (depth > 0 and mark == ":::")
        lines += [mark, "zzz" if depth else "open"]
    text = "\n".join(lines)
    now = upgraded(text, is_all_by_players=False)
    assert ("zzz" in passages.split(now)[0], now.count("zzz")) == (False, text.count("zzz"))


def test_a_tooltip_stays_beside_its_link():
    assert in_double_brackets('[he](Count%20Varro.md "A friend")') == "[[Count Varro.md|he]] (A friend)"


def test_a_label_with_code_or_a_bar_still_makes_a_link():
    assert in_double_brackets("[`he` | him](Count%20Varro.md)") == "[[Count Varro.md|he / him]]"


@pytest.mark.parametrize(
    "text",
    [
        "[a](https://b.example/c.md)",
        "[a](b.example)",
        "[a](b.example/c)",
        "[a](/rules/)",
        "[a](#b)",
        "[sic](see below)",
    ],
)
def test_a_web_address_or_an_aside_stays_as_typed(text):
    assert in_double_brackets(text) == text


def test_a_secret_callout_is_never_taken_for_a_link(cast):
    page = write(cast.gm, "Open\n\n> [!secret](GM)\n> zzz")
    assert "zzz" not in all_that_is_sent(cast.player, page)


@pytest.mark.parametrize("text", ["Status:: Hidden", "use crate::private", ":::gmail\nx\n:::", "[1]: #cellar"])
def test_what_only_looks_like_a_secret_is_shown(text):
    assert passages.find(text) == []


def test_a_players_stored_fence_stays_theirs_to_read():
    assert passages.find(upgraded(":::private\nMine\n:::\n\n[_]: # (too)", is_all_by_players=True)) == []


@pytest.mark.parametrize("marks", ["- [ ]", "* [x]", "2.", "> 1)", "##"])
def test_a_line_that_is_all_secret_leaves_no_empty_box_number_or_heading(cast, marks):
    page = write(cast.gm, f"- [ ] Buy rope\n{marks} %%Betray them%%\n- [ ] Sail")
    assert typed(cast.player, page) == "- [ ] Buy rope\n- [ ] Sail"
    retype(cast.player, page, "Sail", "Row")
    assert typed(cast.gm, page) == f"- [ ] Buy rope\n{marks} %%Betray them%%\n- [ ] Row"


def test_a_link_that_is_wrapped_over_two_lines_is_a_link(cast):
    cast.add("Captain Vesk", is_npc=True, hidden=True)
    page = write(cast.gm, "Ask [[Captain\nVesk]].\n\n> Or [[Captain\n> Vesk|the captain]].")
    assert words(cast.player, page) == "Ask (unknown). Or the captain."
    assert "Vesk" not in all_that_is_sent(cast.player, page)


@pytest.mark.parametrize("then", ["rename", "undo", "rewind", "delete"])
def test_a_link_written_before_its_hidden_target_stays_unknown_when_the_name_goes(cast, then):
    page = write(cast.gm, "Ask [[Lady Quill#Past]].")
    lady = cast.add("Lady Quill", is_npc=True, hidden=True)
    if then == "rename":
        cast.gm.do("save_character", lady, **edited(cast, lady, name="The Widow"))
    elif then == "delete":
        cast.gm.do("delete_character", lady)
    else:
        cast.gm.do(then, cast.last_event.number, version=cast.version)
    assert words(cast.player, page) == "Ask (unknown)."
    assert "Quill" not in all_that_is_sent(cast.player, page)
    assert "Notes" not in results(cast.player, "quill")
    if then == "rename":
        cast.gm.do("reveal", lady)
        assert words(cast.player, page) == "Ask The Widow."


def test_so_does_one_to_hidden_namesakes_who_each_took_a_letter(cast):
    page = write(cast.gm, "Ask [[Old Fenn]].")
    cast.gm.do("invent_npcs", name="Old Fenn", rank="Novice", count=2)
    assert words(cast.player, page) == "Ask (unknown)."
    cast.gm.undo()
    assert words(cast.player, page) == "Ask (unknown)."


def test_one_that_players_knew_is_left_for_the_next_of_that_name(cast):
    page = write(cast.gm, "Ask [[Tam]].")
    cast.add("Tam", is_npc=True, hidden=False)
    cast.gm.undo()
    assert words(cast.player, page) == "Ask Tam."
    cast.add("Tam", is_npc=True, hidden=False)
    assert "<a " in article(cast.player, page)


def test_words_typed_for_a_private_page_are_not_saved_to_one_shared_meanwhile(cast):
    page = write(cast.gm, "A mill.", audience="private")
    stale = opened(cast.gm, page)
    cast.gm.do("save_page", page, **{**stale, "audience": "all"})
    refusal = cast.gm.refused("save_page", page, **{**stale, "text": "A mill, and a spy."})
    assert "is now for everyone" in refusal
    cast.gm.do("save_page", page, **{**opened(cast.gm, page), "text": "A mill, and a dog."})
    assert words(cast.player, page) == "A mill, and a dog."
