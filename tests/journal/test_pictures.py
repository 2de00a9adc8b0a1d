"""Pictures on things and in texts, and who is served them."""

import pytest

from campaigns import pictures
from campaigns.log.action import acting
from campaigns.models import Picture
from characters.models import Character, CreatureKind, Faction
from cities.models import Block, City, Hook, Neighborhood
from journal.models import Page
from journal.queries.pictures import THINGS
from tests.support.crawling import steady, visit
from tests.support.pictures import sees, sent_for_a_text, upload
from tests.support.threads import add_thread
from tests.support.undoing import rewind


def give_picture(cast, kind, row, **options):
    cast.gm.do("set_picture", kind, row.pk, picture=upload(**options))
    return cast.all(Picture).last().pk


def change(cast, row, **values):
    with acting(cast.gm.member):
        type(row).objects.filter(pk=row.pk).update(**values)


def write(someone, text, audience="all", title="Tides"):
    someone.do("save_page", title=title, text=text, audience=audience)
    return someone.cast.all(Page).first()


def in_the_editor(someone, page):
    return visit(someone, someone.cast.url("edit_page", page)).form("save_page").values["text"][0]


def edit(someone, page, old, new):
    was = in_the_editor(someone, page)
    assert old in was
    someone.do("save_page", page, title=page.title, text=was.replace(old, new), was=was, audience=page.audience)


@pytest.fixture
def market(cast):
    block = cast.all(Block).get(name="The Eel Market")
    cast.gm.do("reveal_place", "block", block.pk)
    return block


def test_every_kind_of_thing_takes_a_picture_and_loses_it_and_undo_brings_it_back(cast):
    add_thread(cast, "The Gannet")
    for kind, model in THINGS.items():
        rows = cast.all(model).filter(pk=cast.all(model).first().pk)
        picture_id = give_picture(cast, kind, rows.get())
        assert "no longer has" in cast.gm.do("remove_picture", kind, rows.get().pk)
        assert rows.get().picture_id is None
        cast.gm.undo()
        assert rows.get().picture_id == picture_id


def test_undoing_an_upload_ends_its_serving_and_redoing_it_needs_no_file(cast):
    picture_id = give_picture(cast, "character", cast.mercedes)
    cast.gm.undo()
    assert (cast.mercedes.picture_id, sees(cast.gm, picture_id)) == (None, False)
    cast.gm.undo()
    assert sees(cast.player, picture_id)


def test_an_upload_acts_once_and_its_key_takes_no_other_file(cast):
    for _ in range(2):
        cast.gm.do("set_picture", "character", cast.jane.pk, picture=upload("red"), key="k")
    assert cast.all(Picture).count() == 1
    assert "already sent" in cast.gm.refused("set_picture", "character", cast.jane.pk, picture=upload("blue"), key="k")


def test_no_file_is_refused(cast):
    assert "Choose a picture" in cast.gm.refused("set_picture", "character", cast.jane.pk)


def test_a_player_sets_only_their_own_portrait(cast, market):
    assert "new portrait" in cast.player.do("set_picture", "character", cast.mercedes.pk, picture=upload())
    assert all(sees(someone, cast.mercedes.picture_id) for someone in (cast.gm, cast.other, cast.tv))
    for kind, row in [("character", cast.jane), ("block", market)]:
        assert cast.player.post("set_picture", kind, row.pk, picture=upload()).status_code == 404
        assert cast.player.post("remove_picture", kind, row.pk).status_code == 404


@pytest.mark.parametrize(
    ("kind", "model", "column", "secret"),
    [
        ("character", Character, "hidden", True),
        ("creature", CreatureKind, "known", False),
        ("faction", Faction, "secret", True),
        ("city", City, "revealed", False),
        ("neighborhood", Neighborhood, "revealed", False),
        ("block", Block, "revealed", False),
    ],
)
def test_a_things_picture_is_served_only_while_the_thing_is_known(cast, market, kind, model, column, secret):
    places = {City: market.neighborhood.city, Neighborhood: market.neighborhood, Block: market}
    row = places.get(model) or cast.all(model).first()
    change(cast, row, **{column: not secret})
    picture_id = give_picture(cast, kind, row)
    shown = cast.player.get("picture", picture_id, "large")
    address, held = cast.url("picture", picture_id, "large"), {"If-None-Match": shown["ETag"]}
    assert set(shown["Cache-Control"].split(", ")) == {"private", "no-cache"}
    assert cast.player.client.get(address, headers=held).status_code == 304
    change(cast, row, **{column: secret})
    assert cast.player.client.get(address, headers=held).status_code == 404
    assert (sees(cast.gm, picture_id), sees(cast.tv, picture_id)) == (True, False)


@pytest.mark.parametrize("size", pictures.SIZES)
def test_a_secret_picture_gets_the_same_answer_as_none(cast, size):
    _, picture_id = sent_for_a_text(cast.gm)
    secret, none = (cast.player.get("picture", pk, size) for pk in (picture_id, picture_id + 1))
    assert (secret.status_code, steady(secret.text)) == (404, steady(none.text))
    assert secret.headers.keys() == none.headers.keys()


def test_an_id_that_is_used_again_is_not_taken_for_the_picture_that_a_browser_holds(cast):
    picture_id = give_picture(cast, "character", cast.jane)
    held = {"If-None-Match": cast.gm.get("picture", picture_id, "small")["ETag"]}
    other = cast.all(Picture).get(pk=give_picture(cast, "character", cast.mercedes, colour="blue"))
    change(cast, Picture(pk=picture_id), digest=other.digest)
    assert cast.gm.client.get(cast.url("picture", picture_id, "small"), headers=held).status_code == 200


def test_a_missing_file_is_not_found_and_sending_it_again_mends_it(cast):
    picture_id = give_picture(cast, "character", cast.mercedes, colour="olive")
    pictures.storage().delete(pictures.file_name(cast.mercedes.picture.digest, "small"))
    assert not sees(cast.player, picture_id)
    assert "Mercedes" in cast.player.read("dashboard")
    give_picture(cast, "character", cast.jane, colour="olive")
    assert sees(cast.player, picture_id)


def test_a_picture_in_a_page_is_for_those_who_read_that_passage(cast):
    (shown, shown_id), (hidden, hidden_id) = (sent_for_a_text(cast.gm, name=name) for name in ("zzone.png", "b.png"))
    assert not sees(cast.player, shown_id)
    page = write(cast.gm, f"{shown}\n\n:::secret\n{hidden}\n:::")
    html = cast.player.read("page", page)
    assert (f"/pictures/{shown_id}/" in html, f"/pictures/{hidden_id}/" in html) == (True, False)
    assert (sees(cast.player, shown_id), sees(cast.player, hidden_id)) == (True, False)
    assert "zzone" not in html + cast.player.read("edit_page", page) + cast.player.read("journal")
    assert "Tides" not in cast.player.read("search", q="zzone")
    change(cast, page, audience="private")
    assert not sees(cast.player, shown_id)


def test_a_picture_in_a_things_text_follows_its_side_and_a_hook_its_revealing(cast, market):
    (public, public_id), (secret, secret_id), (hooked, hooked_id) = (sent_for_a_text(cast.gm) for _ in range(3))
    with acting(cast.gm.member):
        hook = Hook.objects.create(campaign=cast.campaign, block=market, text="")
    cast.gm.do("save_text", "block", market.pk, "description", text=f"{public} %%{secret}%%", was=market.description)
    cast.gm.do("save_text", "block", market.pk, "gm_notes", text=secret, was="")
    cast.gm.do("save_text", "hook", hook.pk, "text", text=hooked, was="")
    assert [sees(cast.player, pk) for pk in (public_id, secret_id, hooked_id)] == [True, False, False]
    change(cast, hook, revealed=True)
    assert sees(cast.tv, hooked_id)
    change(cast, market, revealed=False)
    assert [sees(cast.player, pk) for pk in (public_id, hooked_id)] == [False, False]


def test_a_picture_in_a_skills_description_is_for_everyone(cast):
    embed, picture_id = sent_for_a_text(cast.gm)
    sailor = cast.skill("Sailor")
    cast.gm.do("save_text", "skill", sailor.pk, "description", text=embed, was=sailor.description)
    assert sees(cast.player, picture_id)


def test_a_picture_in_a_players_notes_is_for_that_player(cast):
    embed, picture_id = sent_for_a_text(cast.gm)
    cast.gm.do("notes", cast.mercedes, text=embed, was="")
    assert (sees(cast.player, picture_id), sees(cast.other, picture_id)) == (True, False)


def test_a_player_gains_no_picture_by_typing_its_id_or_its_name(cast):
    embed, picture_id = sent_for_a_text(cast.gm, name="lair.png")
    guesses = f"{embed} ![[lair.png]] ![[picture {picture_id}]] ![[picture:{picture_id}!lair.png]] ![x](lair.png)"
    page = write(cast.player, guesses)
    cast.player.do("notes", cast.mercedes, text=guesses, was="")
    edit(cast.gm, page, "![[lair.png]]", "![[lair.png]] Nice try.")
    assert "/pictures/" not in cast.player.read("page", page)
    assert not sees(cast.player, picture_id)


def test_a_player_shares_their_own_picture_and_keeps_or_resizes_the_gms(cast):
    gms, gms_id = sent_for_a_text(cast.gm)
    own, own_id = sent_for_a_text(cast.player)
    assert (sees(cast.player, own_id), sees(cast.other, own_id)) == (True, False)
    page = write(cast.gm, gms)
    edit(cast.player, page, f"![[picture {gms_id}]]", f"![[picture {gms_id}|120]] {own}")
    assert f'/pictures/{gms_id}/small/" alt="Picture" width="120"' in cast.other.read("page", page)
    assert (sees(cast.other, gms_id), sees(cast.other, own_id)) == (True, True)


@pytest.mark.parametrize(
    "typed",
    [
        "![[Old map.png|The <bay>|300]]",
        "![[Maps/old MAP.png|The <bay>|300x200]]",
        "| a |\n|-|\n| ![[Old map.png\\|The <bay>\\|300]] |",
    ],
)
def test_the_gm_embeds_a_picture_as_obsidian_does(cast, typed):
    _, picture_id = sent_for_a_text(cast.gm, name="Old map.png")
    page = write(cast.gm, typed)
    assert f'/pictures/{picture_id}/medium/" alt="The &lt;bay&gt;" width="300"' in cast.player.read("page", page)
    assert f"![[picture {picture_id}/Old map.png" in in_the_editor(cast.gm, page)


@pytest.mark.parametrize("name", ["a]] %%b|c#d^.png", "x:::y <!--.png", "no ending"])
def test_any_file_name_can_stand_in_a_text(cast, name):
    embed, picture_id = sent_for_a_text(cast.gm, name=name)
    html = cast.player.read("page", write(cast.gm, f"{embed} and after"))
    assert f"/pictures/{picture_id}/large/" in html
    assert "</a> and after" in html


def test_a_text_keeps_its_picture_through_undo_and_rewind(cast):
    cast.gm.do("hurt", cast.jane, damage=1)
    before = cast.last_event
    embed, picture_id = sent_for_a_text(cast.gm)
    sending = cast.last_event
    write(cast.gm, embed)
    assert "a text would lose its picture" in cast.gm.refused("undo", sending.number)
    rewind(cast, before)
    assert sees(cast.player, picture_id)


def test_viewing_as_a_player_sends_no_picture(cast):
    address = f"{cast.url('dashboard')}as/{cast.player.member.pk}/texts/pictures/"
    assert cast.gm.send(address, {"picture": upload()}).status_code == 403
