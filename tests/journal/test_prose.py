"""The long texts of things, and the notes on a sheet."""

import pytest
from django.apps import apps
from django.template import engines

from campaigns.log.action import acting
from campaigns.models import Campaign
from campaigns.text.prose import prose_fields
from campaigns.viewer import Viewer
from characters.models import Character, Weapon
from cities.models import Block, Hook
from journal.queries import notes, prose
from journal.queries.mentions import mentions
from screens.queries.search import search


def viewer_of(someone):
    return Viewer(Campaign.objects.get(pk=someone.member.campaign_id), someone.member)


def drawn(someone, call, **context):
    source = '{% import "components/prose.html" as components with context %}{{ components.' + call + " }}"
    return engines["jinja2"].from_string(source).render({"viewer": viewer_of(someone), **context})


def write(cast, kind, row, column, text):
    row.refresh_from_db()
    was = prose.as_typed(viewer_of(cast.gm), getattr(row, column))
    told = cast.gm.do("save_text", kind, row, column, text=text, was=was)
    row.refresh_from_db()
    return told


def words(someone, row, column="description"):
    row.refresh_from_db()
    return drawn(someone, "prose_words(text)", text=getattr(row, column))


def mentioning(someone, character):
    found = mentions(viewer_of(someone), f"character:{character.pk}", character.name)
    return {mention.name: mention.is_secret for mention in found}


def found(someone, query):
    return {result.name: result.snippet for result in search(viewer_of(someone), query) if result.kind != "log"}


def change(cast, row, **values):
    with acting(cast.gm.member):
        cast.all(type(row)).filter(pk=row.pk).update(**values)
    row.refresh_from_db()
    return cast.last_event


@pytest.fixture
def sword(cast):
    return cast.named(Weapon, "Sword")


@pytest.fixture
def spy(cast):
    return cast.add("Zorvath", is_npc=True, hidden=True)


@pytest.fixture
def inn(demo):
    return demo.all(Block).get(name="The Wet Dog")


# Reading.


def test_every_model_with_a_long_text_is_a_holder():
    assert {model for model in apps.get_models() if prose_fields(model)} == set(prose.HOLDERS.values())


def test_players_get_neither_secret_passages_nor_hidden_names(cast, sword, spy):
    write(cast, "weapon", sword, "description", "**Made** for [[Jane]] and [[Zorvath]]. %%Cursed.%%")
    call = "editable_prose('weapon', row, 'description', 'About')"
    for_the_gm = drawn(cast.gm, call, row=sword)
    assert "Cursed" in for_the_gm
    assert "[[Zorvath]]" in for_the_gm
    for_a_player = drawn(cast.player, call, row=sword)
    assert "<strong>Made</strong>" in for_a_player
    assert "Cursed" not in for_a_player
    assert "Zorvath" not in for_a_player
    assert words(cast.player, sword) == "Made for Jane and (unknown)."
    assert words(cast.gm, sword) == "Made for Jane and Zorvath."
    assert "Sword" not in cast.player.log()


def test_a_text_for_the_gm_alone_is_nothing_to_a_player(cast, sword):
    write(cast, "weapon", sword, "gm_notes", "Cursed")
    assert "Cursed" in drawn(cast.gm, "prose(text)", text=sword.gm_notes)
    assert drawn(cast.player, "prose(text)", text=sword.gm_notes).strip() == ""
    assert words(cast.player, sword, "gm_notes") == ""


def test_a_text_with_no_link_loads_nothing(cast, django_assert_num_queries):
    viewer = viewer_of(cast.gm)
    with django_assert_num_queries(0):
        assert prose.readable(viewer, "*Plain* %%and secret%%").words() == "Plain"
        assert prose.as_typed(viewer, "Plain") == "Plain"


def test_the_preview_is_what_each_audience_would_read_and_changes_nothing(cast, spy):
    version, text = cast.version, "*For* [[Zorvath]] %%alone%% <script>"
    own = cast.gm.post("preview_text", text=text).text
    assert all(part in own for part in ("<em>For</em>", "Zorvath", "alone", "&lt;script&gt;"))
    assert "<em>For</em> (unknown) &lt;" in cast.gm.post("preview_text", text=text, as_players="true").text
    assert cast.version == version


def test_a_players_preview_cannot_test_for_hidden_names(cast, spy):
    for holder in ("", "notes"):
        for typed in ("[[{name}]]", "[[character:{pk}=x]]"):
            real = cast.player.post("preview_text", holder=holder, text=typed.format(name="Zorvath", pk=spy.pk)).text
            made_up = cast.player.post("preview_text", holder=holder, text=typed.format(name="Nobody", pk=0)).text
            assert real.replace("Zorvath", "Nobody").replace(f":{spy.pk}=", ":0=") == made_up


# Saving.


def test_two_screens_saves_are_merged_and_each_is_one_undo(cast, sword):
    write(cast, "weapon", sword, "description", "A plain blade.")
    cast.gm.do("save_text", "weapon", sword, "description", text="A plain old blade.", was="A plain blade.")
    told = cast.gm.do("save_text", "weapon", sword, "description", text="A plain blade. Sharp.", was="A plain blade.")
    assert "together with" in told
    assert words(cast.gm, sword) == "A plain old blade. Sharp."
    cast.gm.undo()
    assert words(cast.gm, sword) == "A plain old blade."


def test_a_save_whose_reply_was_lost_is_replaced_by_the_next(cast, sword):
    was = sword.description
    for text in ("For [[Jane]]", "For [[Jane]] alone"):
        cast.gm.do("save_text", "weapon", sword, "description", text=text, was=was, key="k")
    assert words(cast.gm, sword) == "For Jane alone"


def test_a_text_that_the_admin_site_stored_with_its_line_ends_is_edited_like_any_other(cast, sword):
    change(cast, sword, description="One\r\nTwo")
    told = cast.gm.do("save_text", "weapon", sword, "description", text="Un\r\nDeux", was="One\r\nTwo")
    assert "together with" not in told
    assert cast.named(Weapon, "Sword").description == "Un\nDeux"


def test_the_limit_is_on_what_is_typed(cast, sword):
    assert "4,000 characters" in cast.gm.refused("save_text", "weapon", sword, "description", text="x" * 4001)
    write(cast, "weapon", sword, "description", "[[Jane]]" * 500)
    assert len(sword.description) > 4000


def test_only_the_gm_saves_and_only_long_texts(demo):
    hook = demo.all(Hook).first()
    assert "empty" in demo.gm.refused("save_text", "hook", hook, "text", text=" ", was=hook.text)
    assert demo.player.post("save_text", "character", demo.mercedes, "description", text="x").status_code == 403
    for kind, column in (("character", "name"), ("character", "notes"), ("page", "text")):
        assert demo.gm.post("save_text", kind, demo.mercedes, column, text="x").status_code == 404
    gone = demo.gm.post("save_text", "hook", 10**9, "text", text="x")
    assert (gone.status_code, "still here" in gone.text) == (404, True)


# Links.


def test_a_link_written_before_its_target_survives_a_rename_and_keeps_a_deleted_secret(cast, sword):
    write(cast, "weapon", sword, "description", "[[Ada]] and [[Zorvath]]")
    ada, spy = cast.add("Ada", is_npc=True, hidden=False), cast.add("Zorvath", is_npc=True, hidden=True)
    assert mentioning(cast.player, ada) == {"Sword": False}
    change(cast, ada, name="Adela")
    cast.gm.do("delete_character", spy)
    assert words(cast.player, sword) == "Adela and (unknown)"


def test_no_undo_shows_words_that_were_written_on_something_hidden(cast):
    ada = cast.add("Ada", is_npc=True, hidden=False)
    hiding = change(cast, ada, hidden=True)
    write(cast, "character", ada, "description", "A traitor.")
    assert "read by more people" in cast.gm.refused("undo", hiding.number)
    write(cast, "character", ada, "description", "A friend.")
    rewording = cast.last_event
    change(cast, ada, hidden=False)
    assert "read by more people" in cast.gm.refused("undo", rewording.number)


def test_revealing_a_city_counts_for_the_words_on_its_blocks(demo, inn):
    city = inn.neighborhood.city
    change(demo, city, revealed=False)
    write(demo, "block", inn, "purpose", "A front.")
    write(demo, "block", inn, "purpose", "An inn.")
    rewording = demo.last_event
    write(demo, "block", inn, "gm_notes", "A front.")
    write(demo, "block", inn, "gm_notes", "A den.")
    secret_rewording = demo.last_event
    change(demo, city, revealed=True)
    assert "read by more people" in demo.gm.refused("undo", rewording.number)
    demo.gm.undo(secret_rewording)


# Mentions and search.


def test_mentions_are_those_that_the_viewer_may_read(demo, inn):
    ada = demo.add("Ada", is_npc=True, hidden=False)
    hook = demo.all(Hook).filter(revealed=False, block__name="The Eel Market").first()
    write(demo, "block", inn, "residents", "[[Ada]]")
    write(demo, "weapon", demo.named(Weapon, "Sword"), "description", "%%[[Ada]]%%")
    write(demo, "weapon", demo.named(Weapon, "Bow"), "gm_notes", "[[Ada]]")
    write(demo, "character", demo.character("Captain Vesk"), "description", "[[Ada]]")
    write(demo, "hook", hook, "text", "[[Ada]]")
    write(demo, "character", ada, "description", "[[Ada]] herself")
    demo.player.do("notes", demo.mercedes, text="[[Ada]]")
    demo.gm.do("save_page", title="Letter", text="[[Ada]]", audience="all")
    public = {"The Wet Dog": False, "Letter": False}
    assert mentioning(demo.other, ada) == public
    assert mentioning(demo.player, ada) == public | {"Mercedes": False}
    secret = dict.fromkeys(["Sword", "Bow", "Captain Vesk", "The Eel Market", "Mercedes"], True)
    assert mentioning(demo.gm, ada) == public | secret
    change(demo, hook, revealed=True)
    assert mentioning(demo.other, ada) == public | {"The Eel Market": False}


def test_search_finds_the_part_of_a_text_that_the_searcher_may_read(cast, sword, spy):
    write(cast, "weapon", sword, "description", "Etched by [[Zorvath]]. %%Quillon.%%")
    write(cast, "weapon", sword, "gm_notes", "Tang.")
    assert found(cast.player, "etched") == {"Sword": "Etched by (unknown)."}
    for query in ("zorvath", "quillon", "etched tang"):
        assert "Sword" in found(cast.gm, query)
        assert not found(cast.player, query)
    change(cast, spy, hidden=False)
    assert "Sword" in found(cast.player, "zorvath")


def test_search_finds_looks_and_wants_unless_they_are_secret(cast):
    cast.add("Ada", is_npc=True, hidden=False, calling="Netmaker", looks="Freckled", want="Vengeance")
    assert [bool(found(cast.player, query)) for query in ("netmaker", "freckled", "vengeance")] == [True, True, False]
    assert "Ada" in found(cast.gm, "vengeance")


# The notes on a sheet.


def test_a_players_notes_take_markdown_and_links_and_hide_nothing(cast, spy):
    cast.player.do("notes", cast.mercedes, text="**Ask** [[Jane]] of [[Zorvath]]. 100%% sure", was="")
    change(cast, cast.jane, name="Janet")
    for someone in (cast.player, cast.gm):
        story = someone.read("story", cast.mercedes)
        assert "<strong>Ask</strong> <a" in story
        assert ">Janet</a> of" in story
        assert "100%% sure</p>" in story
    assert "of Zorvath. 100" in cast.player.read("story", cast.mercedes)


def test_the_gms_link_in_a_players_notes_keeps_its_secret_through_their_edit(cast, spy):
    cast.gm.do("notes", cast.mercedes, text="Owes [[Zorvath]]", was="")
    assert "Zorvath" not in cast.mercedes.notes + cast.player.read("story", cast.mercedes)
    was = notes.as_typed(viewer_of(cast.player), cast.mercedes.notes)
    cast.player.do("notes", cast.mercedes, text=f"{was} 3b", was=was)
    assert notes.as_typed(viewer_of(cast.gm), cast.mercedes.notes) == "Owes [[Zorvath]] 3b"


def test_notes_from_an_earlier_version_read_as_they_were_typed(cast, spy):
    with acting(cast.gm.member):
        cast.all(Character).filter(name="Mercedes").update(notes="Who is [[Zorvath]]? <!-- later")
    assert "Who is Zorvath? &lt;!-- later" in cast.player.read("story", cast.mercedes)
