"""The file that a player takes home."""

import random
import re
from datetime import UTC, datetime
from email.message import EmailMessage

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns import pictures
from campaigns.live import regions
from campaigns.log.action import acting
from campaigns.models import Campaign, Member, Picture
from campaigns.viewer import Viewer
from characters.models import Character
from cities.models import Block
from herblore.models import Stock
from screens.take_home.inert import Image as PlacedImage
from screens.take_home.inert import made_inert
from screens.take_home.pictures import with_pictures
from tests.support import busy, secrets
from tests.support.cast import Someone
from tests.support.crawling import visit
from tests.support.pictures import saved, sent_for_a_text
from tests.support.recaps import end_evening
from tests.support.secret_pictures import SECRET_WIDTH, secret_pictures
from tests.support.secrets import GM_ONLY, MERCEDES_ONLY
from tests.support.showing import latest_showing, show
from tests.support.taken_home import Document, taken_home
from tests.support.threads import change_track
from tests.support.writing import write
from threads.models import Thread

REGIONS_LEFT_AT_THE_TABLE = {
    # What is going on just now.
    *("controls", "waiting", "under_way", "scene", "lately", "screens/recaps/last_time"),
    # The way to other pages.
    "layouts/player_bar",
    # The file lays these out itself, from the same macros and queries.
    *("head", "for_print", "printed_notes", "abilities"),
}
HEADINGS_LEFT_AT_THE_TABLE = {"History", "Mentioned in"}
ADD_IT = "Add it to screens/take_home/contents.py, or name it in this file if it is of use only at the table."


@pytest.fixture
def stopped_clock(monkeypatch):
    monkeypatch.setattr("screens.views.take_home.now", lambda: datetime(2027, 3, 14, 21, 5, tzinfo=UTC))


def tabs_of(someone):
    return [someone.read(route) for route in ("dashboard", "gear", "story")]


def test_it_holds_the_sheet_gear_plans_and_notes_and_says_how_old_it_is(demo, stopped_clock):
    demo.player.do("notes", demo.mercedes, text="Ask about the **lamp**.", was="")
    write(demo.player, "I trust nobody.", title="Diary", audience="private")
    with acting(demo.gm.member):
        stock = demo.all(Stock).select_related("part__herb").first()
        demo.all(Stock).filter(pk=stock.pk).update(character=demo.mercedes)
    words = taken_home(demo.player).words
    for expected in (
        "Mercedes's copy, saved on 14 March 2027 In the game it was 12 Thaw, year 3.",
        "Mercedes 3g 4s",
        "Combatant (Strength) Professional 4 notches · Expert at 6 4 of 5 tallies 1d6+2d4 +5",
        "Health 3 of 4",
        "An injury heals by 10 Seed, year 3.",
        "5b a month, next on 12 Seed, year 3",
        "Sword in hand",
        "Party stash",
        f"{stock.part} {stock.ounces} oz",
        "Train Athlete 180 days, done on 26 Harvest, year 3",
        "The salt fair opens 18 Thaw, year 3 · in 6 days",
        "Ask about the lamp.",
        "Diary I trust nobody.",
    ):
        assert expected in words


def test_it_holds_the_handouts_that_this_player_was_shown_and_may_still_see(cast):
    embed, _ = sent_for_a_text(cast.gm)
    letter = write(cast.gm, f"Come at dusk. {embed} %%{GM_ONLY}%%", title="A letter", audience="private")
    show(cast, "page", letter, [cast.player], tv=False)
    cast.player.do("notes", cast.mercedes, text="See [[A letter]].", was="")
    file = taken_home(cast.player)
    assert "Come at dusk." in file.words
    assert GM_ONLY not in file.html
    assert [picture.size for picture in file.pictures] == [(40, 30)]
    assert f"#my-handout-{latest_showing(cast).pk}" in file.values("href")
    others = taken_home(cast.other)
    assert ("A letter" in others.html, others.pictures) == (False, [])

    cast.gm.do("take_back_handout", latest_showing(cast))
    file = taken_home(cast.player)
    assert ("Come at dusk." in file.html, file.pictures) == (False, [])


def test_a_recap_or_a_players_own_page_that_was_shown_is_in_it_once(cast):
    show(cast, "character", cast.jane)
    recap = end_evening(cast)
    diary = write(cast.player, "I trust nobody.", title="Diary", audience="private")
    show(cast, "page", recap)
    show(cast, "page", diary)
    headings = list(taken_home(cast.player).headings)
    assert (headings.count(recap.title), headings.count("Diary")) == (1, 1)
    assert "I trust nobody." in taken_home(cast.other).words


def test_a_place_with_no_picture_comes_with_its_drawing(demo):
    show(demo, "block", demo.all(Block).filter(revealed=True, picture=None).first(), [demo.player])
    assert [source for source in taken_home(demo.player).values("src") if source.startswith("data:image/svg+xml")]


def test_it_holds_public_threads_and_no_secret_track(demo):
    file = taken_home(demo.player)
    assert "Who holed the Gannet? 2 of 6 clues She sank at her mooring" in file.words
    assert "buys a ship" not in file.html
    change_track(demo, demo.named(Thread, "Who holed the Gannet?"), track_is_secret="on")
    file = taken_home(demo.player)
    assert "Who holed the Gannet? Open She sank" in file.words
    assert "2 of 6" not in file.html


def test_every_region_of_the_sheet_is_in_it(demo, monkeypatch):
    templates, draw = [], regions.render_to_string
    monkeypatch.setattr(Viewer, "may_cache", False)
    monkeypatch.setattr(
        regions, "render_to_string", lambda name, context: templates.append(name) or draw(name, context)
    )
    tabs_of(demo.player)
    on_the_sheet = set(templates)
    templates.clear()
    taken_home(demo.player)
    lacking = {name.removeprefix("screens/sheet/").removesuffix(".html") for name in on_the_sheet - set(templates)}
    assert lacking == REGIONS_LEFT_AT_THE_TABLE, ADD_IT


def test_every_heading_of_the_sheet_is_in_it(demo):
    """For what is added to a tab outside any region. What is marked `no-print` is for the table alone."""
    on_the_sheet = set()
    for tab in tabs_of(demo.player):
        pieces = made_inert(tab[tab.index("<main") : tab.index("</main>")], anchors={}).pieces
        on_the_sheet.update(Document("".join(piece for piece in pieces if isinstance(piece, str))).headings)
    assert {"Skills", "Gear", "Your notes"} <= on_the_sheet
    assert on_the_sheet - set(taken_home(demo.player).headings) <= HEADINGS_LEFT_AT_THE_TABLE, ADD_IT


def test_nothing_in_it_needs_the_server_or_a_script(demo):
    busy.fill(demo)
    diary = write(demo.player, "Later.", title="Diary", audience="private")
    text = "[[Diary]], [[Jane]], [a site](https://example.com/), [nowhere](#my-nothing)\n\n- [x] Pay\n- [ ] Leave"
    demo.player.do("notes", demo.mercedes, text=text, was="")
    file = taken_home(demo.player)
    assert "Diary, Jane, a site, nowhere ✓ Pay Leave" in file.words
    assert not {tag for tag, _ in file.elements} & {"form", "button", "input", "select", "textarea", "script"}
    assert not [classes for classes in file.values("class") if "button" in classes.split()]
    ids = file.values("id")
    assert len(ids) == len(set(ids))
    addresses = {address for address in file.values("href") + file.values("src") if not address.startswith("data:")}
    assert f"#my-page-{diary.pk}" in addresses
    assert addresses <= {f"#{name}" for name in ids}
    assert set(re.findall(r"url\((.{5})", file.html)) == {"data:"}
    for trace in ("/c/", "/static/", "/join/", "testserver", "csrf", 'name="key"', "hx-", demo.player.member.token):
        assert trace not in re.sub(r"base64,[\w+/=]+", "", file.html)


def test_it_holds_no_secret_and_nothing_of_another_players(demo):
    secrets.plant(demo)
    mine, theirs = taken_home(demo.player), taken_home(demo.other)
    assert MERCEDES_ONLY in mine.words
    assert MERCEDES_ONLY not in theirs.html
    for file in (mine, theirs):
        assert GM_ONLY not in file.html
        assert file.pictures
        assert SECRET_WIDTH not in [picture.width for picture in file.pictures]


def test_a_picture_goes_in_only_if_the_player_may_see_it(demo):
    """Even if a template were to name it."""
    secrets.plant(demo)
    asked = [PlacedImage(demo.url("picture", secret_pictures(demo)[0], "large"), {"alt": "Picture"})]
    assert "<img" in with_pictures(Viewer(demo.campaign, demo.gm.member), asked).html
    assert with_pictures(Viewer(demo.campaign, demo.player.member), asked).html == "(a missing picture)"


def test_the_gm_saves_exactly_what_the_player_would(demo, stopped_clock):
    secrets.plant(demo)
    address = f"{demo.url('dashboard')}as/{demo.player.member.pk}/take-it-home/"
    for page in (demo.url("players"), address.removesuffix("take-it-home/")):
        assert address in Document(visit(demo.gm, page).html).values("href")
    for_them, own = demo.gm.client.get(address), demo.player.get("take_home")
    assert (for_them.text, for_them["Content-Disposition"]) == (own.text, own["Content-Disposition"])
    assert demo.gm.get("take_home").url == demo.url("players")
    assert demo.other.client.get(address).status_code == 404
    assert demo.tv.get("take_home").status_code == 403


def test_a_player_with_no_character_still_gets_the_story(cast):
    newcomer = Someone(cast, cast.campaign.members.create(name="Newcomer"))
    file = taken_home(newcomer)
    assert {"No character yet", "The story so far"} <= set(file.headings)
    assert {link.removeprefix("#") for link in file.values("href", "a")} <= set(file.values("id"))


def test_each_character_has_a_sheet_and_the_dead_come_last(cast):
    cast.add("Heir", {"Sailor": 1}, "Spear", player=cast.player.member)
    file = taken_home(cast.player)
    assert file.headings.count("Skills") == 2
    assert file.headings.index("Mercedes") < file.headings.index("Heir")
    assert len(file.values("id")) == len(set(file.values("id")))
    cast.gm.do("hurt", cast.mercedes, damage=99)
    file = taken_home(cast.player)
    assert file.headings.index("Heir") < file.headings.index("Mercedes")
    assert "Mercedes 1g dead" in file.words
    assert file.words.count("Nothing planned") == 1


@pytest.mark.parametrize(
    ("campaign", "player", "name"),
    [
        ("The Salt Road", "Mercedes", "the-salt-road-mercedes"),
        ('The "Salt"; Road\\', "../Zoë/花\r\n", "the-salt-road-zoë花"),
        ("???", "🎲", "prodigy"),
        ("𠮷" * 60, "𠮷" * 60, "𠮷" * 28 + "-" + "𠮷" * 27),
    ],
)
def test_its_name_is_one_that_any_phone_can_save(cast, stopped_clock, campaign, player, name):
    Campaign.objects.filter(pk=cast.campaign.pk).update(name=campaign)
    Member.objects.filter(pk=cast.player.member.pk).update(name=player)
    header = cast.player.get("take_home")["Content-Disposition"]
    message = EmailMessage()
    message["Content-Disposition"] = header
    assert header.isascii()
    assert (message.get_content_disposition(), message.get_filename()) == ("attachment", f"{name}-2027-03-14.html")
    assert len(message.get_filename().encode()) <= 255


def test_users_text_stays_text(cast):
    marks = '</style><script>&amp;"<b>'
    Member.objects.filter(pk=cast.player.member.pk).update(name=marks)
    with acting(cast.gm.member):
        cast.all(Character).filter(name="Mercedes").update(name=marks, notes=f"{marks}\n\n> [!{marks}]\n> Quoted")
    file = taken_home(cast.player)
    assert marks in file.headings
    assert f"{marks}'s copy" in file.words
    assert "<script" not in file.html


def noisy_picture(someone, seed):
    """It hardly compresses. Returns what the editor writes."""
    image = Image.frombytes("L", (1200, 200), random.Random(seed).randbytes(1200 * 200))
    return someone.post("add_picture_to_text", picture=SimpleUploadedFile("noise.png", saved(image))).json()["embed"]


def test_pictures_shrink_and_then_drop_out_to_keep_within_the_limit(cast, monkeypatch):
    write(cast.player, "\n\n".join(noisy_picture(cast.player, seed) for seed in range(3)))
    whole = taken_home(cast.player)
    assert [picture.width for picture in whole.pictures] == [1024, 1024, 1024]
    assert "kept within" not in whole.words

    def within(most_bytes):
        monkeypatch.setattr("screens.take_home.pictures.MOST_MEGABYTES", most_bytes / 1_000_000)
        file = taken_home(cast.player)
        assert sum(map(len, file.values("src", "img"))) <= most_bytes
        return file

    tight = within(len(whole.values("src", "img")[0]) * 1.5)
    assert [picture.width for picture in tight.pictures] == [1024, 320, 320]
    assert "2 are shown small." in tight.words
    tighter = within(len(tight.values("src", "img")[1]) * 2.5)
    assert [picture.width for picture in tighter.pictures] == [320, 320]
    assert "Picture: left out to keep this file small" in tighter.words
    assert "1 is left out." in tighter.words


def test_a_picture_whose_file_is_lost_does_not_spoil_the_rest(cast):
    lost, lost_id = sent_for_a_text(cast.player, "#123457")
    kept, _ = sent_for_a_text(cast.player, "blue")
    write(cast.player, f"{lost} {kept}")
    for name in pictures.file_names(Picture.objects.get(pk=lost_id).digest):
        pictures.storage().delete(name)
    file = taken_home(cast.player)
    assert len(file.pictures) == 1
    assert "(a missing picture)" in file.words
