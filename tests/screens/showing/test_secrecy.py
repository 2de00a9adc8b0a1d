"""Every way of showing, as the chosen player, another player and the TV see it."""

from dataclasses import dataclass

import pytest

from campaigns.log.action import acting
from campaigns.models import Picture
from cities.models import Block, BlockKind, City, Neighborhood
from journal.models import Page
from tests.support.pictures import sees, sent_for_a_text, upload
from tests.support.showing import latest_showing, panel_of, show

NAME = "Zzname"
WORDS = "Zzwords"
SECRET = "zzsecret"
KINDS = ["picture", "page", "character", "city", "neighborhood", "block"]


@dataclass
class Hidden:
    """Something that no player knows, with a picture, a name, public words and a secret side."""

    kind: str
    row: object
    picture_id: int
    secret_picture_id: int


def hidden(cast, kind):
    lurker = cast.add(f"Lurker {SECRET}", is_npc=True, hidden=True)
    embed, picture_id = sent_for_a_text(cast.gm, name=f"{SECRET}.png")
    _, secret_id = sent_for_a_text(cast.gm, "blue", name=f"{SECRET}.png")
    text = f"{WORDS} %%{SECRET} ![[picture:{secret_id}!a.png]]%% [[character:{lurker.pk}!{lurker.name}]]"
    values = {"name": NAME, "description": text, "gm_notes": SECRET, "picture_id": picture_id}
    if kind == "page":
        typed = f"{WORDS} {embed} %%{SECRET} ![[picture {secret_id}]]%% [[{lurker.name}]]"
        cast.gm.do("save_page", title=NAME, folder=SECRET, text=typed, audience="private")
        row = cast.all(Page).get()
    elif kind == "picture":
        cast.add(SECRET, is_npc=True, hidden=True, picture_id=picture_id)
        row = cast.all(Picture).get(pk=picture_id)
    elif kind == "character":
        row = cast.add(**values, is_npc=True, hidden=True, looks=SECRET, looks_are_secret=True, want=SECRET)
    else:
        row = _hidden_place(cast, kind, values)
    return Hidden(kind, row, picture_id, secret_id)


def _hidden_place(cast, kind, values):
    here = {"campaign": cast.campaign}
    of = {level: values if level == kind else {"name": f"Zzaround {level}"} for level in KINDS}
    with acting(cast.gm.member):
        city = City.objects.create(**here, **of["city"])
        neighborhood = Neighborhood.objects.create(**here, city=city, **of["neighborhood"])
        market = cast.named(BlockKind, "Market")
        block = Block.objects.create(**here, neighborhood=neighborhood, kind=market, **of["block"])
        Block.objects.create(**here, neighborhood=neighborhood, kind=market, name=SECRET, revealed=False)
    return {"city": city, "neighborhood": neighborhood, "block": block}[kind]


def hide_again(cast, thing):
    if thing.kind == "page":
        cast.gm.do("save_page", thing.row, title=NAME, text="", was="", audience="private")
    elif thing.kind == "character":
        cast.gm.do("reveal", thing.row, hide="")
    else:
        cast.gm.do("reveal_place", thing.kind, thing.row, hide="")


def on_screen(someone):
    if someone.member.is_screen:
        return someone.read("tv")
    return someone.read("gear")


def all_they_find(player):
    pages = [player.read(route) for route in ("dashboard", "log", "handouts", "journal", "people", "cities")]
    return "".join([*pages, player.read("search", q="zz")])


def assert_on_screen(someone, thing):
    html = on_screen(someone)
    assert NAME in html
    assert WORDS in html or thing.kind == "picture"
    assert f"/pictures/{thing.picture_id}/" in html
    assert sees(someone, thing.picture_id)
    assert SECRET not in html
    assert not sees(someone, thing.secret_picture_id)


def assert_knows_nothing(someone, thing):
    html = on_screen(someone)
    if not someone.member.is_screen:
        html = all_they_find(someone)
        assert 'id="handout-' not in html
        assert "new</span>" not in html
    assert WORDS not in html
    assert SECRET not in html
    assert f"/pictures/{thing.picture_id}/" not in html
    assert not sees(someone, thing.picture_id)
    return html


@pytest.mark.parametrize("kind", KINDS)
def test_shown_to_one_player_the_rest_learn_nothing(cast, kind):
    thing, tv = hidden(cast, kind), cast.tv
    logs = cast.player.log(), cast.other.log()
    assert "The other players learn nothing" in panel_of(cast, kind, thing.row, [cast.player], tv=False)
    show(cast, kind, thing.row, [cast.player], tv=False, caption=NAME)
    showing, event = latest_showing(cast), cast.last_event

    assert_on_screen(cast.player, thing)
    found = all_they_find(cast.player) + cast.player.read("handout", showing)
    assert SECRET not in found
    assert "Zzaround" not in found
    for outsider in (cast.other, tv):
        assert NAME not in assert_knows_nothing(outsider, thing)
    assert cast.other.log() == logs[1]
    assert cast.other.get("handout", showing).status_code == 404
    assert cast.other.post("read_handout", showing).status_code == 404

    cast.gm.do("take_down", showing)
    assert NAME not in on_screen(cast.player)
    assert NAME in cast.player.read("log")
    assert sees(cast.player, thing.picture_id)

    cast.gm.undo(event)
    assert NAME not in assert_knows_nothing(cast.player, thing)
    assert (cast.player.log(), cast.other.log()) == logs


@pytest.mark.parametrize("kind", KINDS)
def test_shown_to_all_and_undone(cast, kind):
    thing, tv = hidden(cast, kind), cast.tv
    log = cast.other.log()
    show(cast, kind, thing.row, caption=NAME)
    showing, event = latest_showing(cast), cast.last_event
    for someone in (cast.player, cast.other, tv):
        assert_on_screen(someone, thing)
    assert SECRET not in all_they_find(cast.other)

    cast.gm.do("take_down", showing)
    assert WORDS not in on_screen(tv)
    assert f"/pictures/{thing.picture_id}/" not in on_screen(tv)
    assert NAME in cast.other.read("handout", showing)

    cast.gm.undo(event)
    for someone in (cast.player, cast.other, tv):
        assert NAME not in assert_knows_nothing(someone, thing)
    assert cast.other.log() == log


@pytest.mark.parametrize("kind", KINDS[1:])
def test_hiding_it_again_takes_it_off_the_screens_and_out_of_story(cast, kind):
    thing, tv = hidden(cast, kind), cast.tv
    show(cast, kind, thing.row)
    hide_again(cast, thing)
    for someone in (cast.player, tv):
        assert_knows_nothing(someone, thing)
    assert "On show:" not in cast.gm.read("journal")
    cast.gm.undo()
    assert_on_screen(tv, thing)


def test_revealing_it_once_more_does_not_put_it_back_on_the_screens(cast):
    thing = hidden(cast, "character")
    show(cast, "character", thing.row)
    hide_again(cast, thing)
    cast.gm.do("reveal", thing.row, reveal="")
    assert WORDS not in on_screen(cast.tv) + on_screen(cast.player)


def test_a_glimpse_goes_too_once_its_thing_is_revealed_and_hidden(cast):
    thing = hidden(cast, "character")
    show(cast, "character", thing.row, [cast.player], tv=False)
    cast.gm.do("reveal", thing.row, reveal="")
    hide_again(cast, thing)
    assert_knows_nothing(cast.player, thing)


def test_a_known_persons_portrait_goes_when_they_are_hidden(cast):
    thing = hidden(cast, "character")
    cast.gm.do("reveal", thing.row, reveal="")
    assert f'value="{NAME}"' in panel_of(cast, "picture", thing.picture_id)
    show(cast, "picture", thing.picture_id)
    hide_again(cast, thing)
    for someone in (cast.player, cast.tv):
        assert_knows_nothing(someone, thing)


@pytest.mark.parametrize("kind", KINDS)
def test_deleting_it_takes_it_away_and_brings_back_nothing_earlier(cast, kind):
    thing = hidden(cast, kind)
    show(cast, "character", cast.jane, [cast.player], tv=False)
    cast.player.post("read_handout", latest_showing(cast))
    show(cast, kind, thing.row, [cast.player], tv=False)
    doomed = thing.row
    if kind == "picture":
        doomed = cast.character(SECRET)
    with acting(cast.gm.member):
        doomed.delete()
    assert "From the GM" not in on_screen(cast.player)
    assert NAME not in all_they_find(cast.player)
    assert not sees(cast.player, thing.picture_id)


def test_the_panel_names_what_a_block_reveals(cast):
    thing = hidden(cast, "block")
    assert f"know Zzaround city, Zzaround neighborhood and {NAME}," in panel_of(cast, "block", thing.row)


def test_the_tv_is_public(cast):
    thing = hidden(cast, "character")
    panel = panel_of(cast, "character", thing.row, [cast.player], tv=True)
    assert "The TV is public, so Jane will see this too." in panel
    assert f"Every player will learn the name {NAME}, in place of “Stranger”." in panel
    show(cast, "character", thing.row, [cast.player], tv=True)
    assert NAME in cast.other.read("people")
    assert "From the GM" not in on_screen(cast.other)


def test_it_asks_again_if_what_it_reveals_has_changed(cast):
    brill = cast.add("Brill", is_npc=True)
    everyone = {"phones": [cast.player.member, cast.other.member], "tv": "on"}
    cast.gm.do("reveal", brill, hide="")
    assert "Read what this now reveals" in cast.gm.refused("show", "character", brill, agreed="", **everyone)
    assert "Read what this now reveals" in cast.gm.refused("show", "character", brill, agreed="stale", **everyone)


def test_a_players_own_page_is_named_as_theirs(cast):
    cast.other.do("save_page", title="Diary", text=WORDS, audience="private")
    panel = panel_of(cast, "page", cast.all(Page).get(), [cast.player], tv=False)
    assert "This is Jane’s own page, and it is private. Mercedes will be able to read and edit it" in panel


def test_a_secret_map(cast):
    thing = hidden(cast, "city")
    cast.gm.do("reveal_place", "city", thing.row, reveal="")
    cast.gm.do("set_map", thing.row, picture=upload(name=f"{SECRET}.png"))
    with acting(cast.gm.member):
        cast.all(City).update(map_is_secret=True)
    map_id = cast.named(City, NAME).map_id
    panel = panel_of(cast, "picture", map_id, [cast.player], tv=False)
    assert f"Mercedes will see the secret map of {NAME}, without its pins." in panel
    show(cast, "picture", map_id, [cast.player], tv=False)
    assert (sees(cast.player, map_id), sees(cast.other, map_id)) == (True, False)
    assert "will no longer be secret" in panel_of(cast, "picture", map_id)
    show(cast, "picture", map_id)
    assert f"/pictures/{map_id}/" in cast.other.read("city", thing.row)


def test_the_caption_offered_for_a_hidden_citys_map_does_not_name_it(cast):
    thing = hidden(cast, "city")
    cast.gm.do("set_map", thing.row, picture=upload())
    panel = panel_of(cast, "picture", cast.named(City, NAME).map_id)
    assert f"will see the secret map of {NAME}" in panel
    assert f'value="{NAME}' not in panel


def test_a_glimpse_of_one_of_several_guards_leaves_out_their_letter(cast):
    guard = cast.add("Guard C", plain_name="Guard", is_npc=True, hidden=True)
    show(cast, "character", guard, [cast.player], tv=False)
    assert "Guard" in on_screen(cast.player)
    assert "Guard C" not in all_they_find(cast.player)


def test_a_picture_sent_on_the_spot(cast):
    tv = cast.tv
    cast.gm.do("show_new_picture", picture=upload(name=f"{SECRET}.png"), phones=[cast.player.member])
    picture_id = cast.all(Picture).get().pk
    assert f"/pictures/{picture_id}/" in on_screen(cast.player)
    assert SECRET not in all_they_find(cast.player)
    assert [sees(someone, picture_id) for someone in (cast.player, cast.other, tv)] == [True, False, False]
    cast.gm.undo()
    assert not cast.all(Picture).exists()
