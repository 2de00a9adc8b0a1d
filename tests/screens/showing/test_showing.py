"""Putting things up and taking them down, and what players keep and read."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Picture
from campaigns.viewer import Viewer
from characters.models import Character
from journal.models import Page
from screens.queries.handouts import handouts_for
from tests.support.cast import snapshot
from tests.support.pictures import sent_for_a_text, upload
from tests.support.showing import latest_showing, panel_of, show
from tests.support.writing import write

ON_THE_PHONE = 'aria-label="From the GM"'
ONE_NEW = '1<span class="unseen"> new</span>'


@pytest.fixture
def brill(cast):
    return cast.add("Mother Brill", is_npc=True, calling="Fishwife", description="She sells *eels*.")


@pytest.fixture
def pell(cast):
    return cast.add("Widow Pell", is_npc=True, calling="Netmender")


def test_it_is_on_every_page_of_a_phone_and_over_a_fight_on_the_tv(cast, brill):
    cast.gm.do("create_fight", party=[cast.jane], goon="Pirate", count=1, rank="Novice", kind_count=1, style="clash")
    assert show(cast, "character", brill) == "On show: Mother Brill. TV and 2 phones."
    showing = latest_showing(cast)
    for route in ("dashboard", "gear", "rules", "downtime"):
        assert "She sells <em>eels</em>." in cast.player.read(route)
    assert "Fishwife" in cast.tv.read("tv")
    assert "tv-stage" not in cast.tv.read("tv")
    assert "On show: Mother Brill" in cast.gm.read("journal")

    assert cast.gm.do("take_down", showing) == "Taken down: Mother Brill."
    assert "tv-stage" in cast.tv.read("tv")
    assert ON_THE_PHONE not in cast.player.read("gear")
    assert "On show:" not in cast.gm.read("journal")
    assert "no longer on show" in cast.gm.refused("take_down", showing)


def test_another_replaces_it_only_on_its_own_screens(cast, brill, pell):
    show(cast, "character", brill)
    show(cast, "character", pell, [cast.other], tv=False)
    assert "Fishwife" in cast.player.read("gear")
    assert "Netmender" in cast.other.read("gear")
    assert "Jane’s phone, and 1 more on show" in cast.gm.read("journal")
    cast.gm.do("take_down", latest_showing(cast))
    assert ON_THE_PHONE not in cast.other.read("gear")
    assert "TV and Mercedes’s phone" in cast.gm.read("journal")


def test_reading_is_each_players_own_and_no_part_of_the_game(cast, brill):
    show(cast, "character", brill)
    showing, event = latest_showing(cast), cast.last_event
    before = snapshot(), cast.version, cast.gm.log()
    cast.player.post("put_handout_away", showing)
    assert ON_THE_PHONE not in cast.player.read("gear")
    assert ONE_NEW in cast.player.read("gear")

    opened = cast.player.post("read_handout", showing, open="")
    assert opened["HX-Redirect"] == cast.url("handout", showing)
    assert ONE_NEW not in cast.player.read("log")
    assert "Mother Brill" in cast.player.read("handouts")
    assert ONE_NEW in cast.other.read("gear")
    assert ON_THE_PHONE in cast.other.read("gear")
    assert (snapshot(), cast.version, cast.gm.log()) == before
    cast.gm.undo(event)
    assert "Mother Brill" not in cast.player.read("handouts")


def test_viewing_as_a_player_marks_nothing(cast, brill):
    show(cast, "character", brill)
    as_player = Viewer(cast.campaign, cast.gm.member).watching(cast.player.member)
    pk = latest_showing(cast).pk
    assert "Fishwife" in cast.gm.client.get(as_player.url("handout", pk)).text
    for route in ("read_handout", "put_handout_away"):
        assert cast.gm.send(as_player.url(route, pk), {}).status_code == 403
    assert ONE_NEW in cast.player.read("gear")
    assert ON_THE_PHONE in cast.player.read("gear")


def test_shown_again_it_is_new_again_and_kept_once(cast, brill):
    show(cast, "character", brill)
    cast.player.post("read_handout", latest_showing(cast))
    show(cast, "character", brill)
    assert ONE_NEW in cast.player.read("gear")
    cast.campaign.refresh_from_db()
    (handout,) = handouts_for(Viewer(cast.campaign, cast.player.member))
    assert (handout.title, handout.day) == ("Mother Brill", cast.today)


def test_taking_back_an_old_handout(cast):
    cast.gm.do("show_new_picture", picture=upload(), caption="A letter", phones=[cast.player.member])
    assert "A letter" in cast.gm.read("on_show_panel")
    cast.gm.do("take_back_handout", latest_showing(cast))
    assert "A letter" not in cast.player.read("log")
    assert cast.player.get("picture", cast.all(Picture).get(), "large").status_code == 404
    assert "already" in cast.gm.refused("take_back_handout", latest_showing(cast))


def test_taking_back_says_what_stays_known(cast, brill):
    def taken_back(kind, row):
        show(cast, kind, row, [cast.player], tv=False)
        return cast.gm.do("take_back_handout", latest_showing(cast))

    embed, picture_id = sent_for_a_text(cast.gm)
    letter = write(cast.gm, "Come alone.", title="Letter", audience="private")
    assert "It is still in their Journal, for Mercedes." in taken_back("page", letter)
    assert "Come alone." in cast.player.read("page", letter)
    assert "They still know Mother Brill." in taken_back("character", brill)
    assert "still" not in taken_back("character", cast.add("Vesk", is_npc=True, hidden=True))
    assert "still" not in taken_back("picture", picture_id)
    write(cast.gm, embed, title="Chart")
    assert "They can still see it" in taken_back("picture", picture_id)


def test_the_preview_has_the_title_and_warns_if_there_is_no_more(cast):
    forged = write(cast.gm, "Dear sir.", title="Forged by Vesk", audience="private")
    panel = panel_of(cast, "page", forged)
    assert "Forged by Vesk" in panel.partition("What they will see")[2]
    assert "only the title" not in panel
    prep = write(cast.gm, ":::secret\nHe lies.\n:::", title="Prep", audience="private")
    assert "They will see only the title" in panel_of(cast, "page", prep)


def test_an_undo_leaves_no_reader_on_a_private_page(cast):
    cast.campaign.members.create(name="Kenji")
    cast.gm.do("save_page", title="Letter", text="Come alone.", audience="private")
    letter = cast.all(Page).get()
    show(cast, "page", letter, [cast.player], tv=False)
    first = cast.last_event
    show(cast, "page", letter, [cast.other], tv=False)
    assert "would be private and still have readers" in cast.gm.refused("undo", first.number)


def test_what_cannot_be_shown(cast, brill):
    assert "Choose a phone or the TV" in cast.gm.refused("show", "character", brill)
    assert "Choose a picture" in cast.gm.refused("show_new_picture", tv="on")
    draft = cast.add("Newcomer", status=Character.Status.DRAFT)
    assert "not in play yet" in cast.gm.refused("show", "character", draft, phones=[cast.player.member])
    assert cast.gm.get("show_panel", "skill", cast.skill("Sailor")).status_code == 404
    assert cast.player.post("show", "character", brill, tv="on").status_code == 403


def test_only_the_gm_has_a_button_on_a_picture_in_a_text(cast):
    embed, picture_id = sent_for_a_text(cast.gm)
    cast.gm.do("save_page", title="Letter", text=embed, audience="all")
    panel = cast.url("show_panel", "picture", picture_id)
    assert panel in cast.gm.read("page", cast.all(Page).get())
    assert "/show/" not in cast.player.read("page", cast.all(Page).get())


def test_a_warm_page_costs_no_more_with_handouts(cast, brill):
    def warm_queries(someone, route):
        someone.read(route)
        with CaptureQueriesContext(connection) as queries:
            someone.read(route)
        return len(queries)

    screens = [(cast.player, "dashboard"), (cast.gm, "dashboard"), (cast.tv, "tv")]
    before = [warm_queries(*screen) for screen in screens]
    show(cast, "character", brill)
    cast.gm.do("show_new_picture", picture=upload(), phones=[cast.player.member, cast.other.member], tv="on")
    assert [warm_queries(*screen) for screen in screens] == before
