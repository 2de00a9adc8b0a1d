import logging
import random
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve, reverse

from campaigns.accounts import sign_in_links
from campaigns.log.action import acting
from campaigns.web import hosts
from characters.models import Skill
from prodigy_site.server_log import Formatter
from prodigy_site.serving.application import THREADS
from tests.support import secrets
from tests.support.cast import Cast, snapshot
from tests.support.crawling import PICTURE, Form, crawl, route_of, routes, visit
from tests.support.depth import sample_of_each
from tests.support.pictures import sees
from tests.support.secret_pictures import secret_addresses, secret_content, secret_pictures
from tests.support.secrets import ANYTHING, GM_ONLY, MERCEDES_ONLY
from tests.support.wandering import Wanderer


def test_every_url_declares_who_may_use_it():
    declared = {route.name: getattr(route.callback, "access", None) for route in routes()}
    assert set(declared.values()) == {"public", "signed in", "owner", "shared", "member", "gm"}
    public = {name for name, access in declared.items() if access == "public"}
    assert public == {"home", "campaigns", "sign_in", "password_sign_in", "sign_up", "join", "old_link", "health"}


def everything(demo):
    """Every page and form that the GM or a player is offered, and a made-up one for each route besides."""
    pages = [*crawl(demo.gm, demo.url("dashboard"), 8), *crawl(demo.player, demo.url("dashboard"))]
    forms = list({form.url: form for page in pages for form in page.forms}.values())
    forms = sample_of_each(forms, lambda form: route_of(form.url), 2, random.Random(0))
    found = {page.url: Form(page.url) for page in pages} | {form.url: form for form in forms}
    offered = {route_of(url) for url in found}
    for route in routes():
        if route.name not in offered and route.name not in ("stream", "sign_out"):
            args = {
                name: demo.campaign.pk if name == "campaign" else demo.mercedes.pk for name in route.pattern.converters
            }
            found[reverse(route.name, kwargs=args)] = Form(reverse(route.name, kwargs=args))
    return pages, list(found.values())


def answers(someone, form, wanderer):
    """To a GET and to a POST. What the POST did is taken back."""
    with transaction.atomic():
        yield someone.client.get(form.url, follow=True)
        yield someone.send(form.url, wanderer.fill(form))
        transaction.set_rollback(True)


@pytest.mark.first_pass_only
def test_no_url_gives_a_secret_to_anyone_who_should_lack_it(demo):
    secrets.plant(demo)
    pages, forms = everything(demo)
    assert all(any(secret in page.html for page in pages) for secret in (GM_ONLY, MERCEDES_ONLY, ANYTHING))
    assert MERCEDES_ONLY in demo.player.read("dashboard")
    tv = demo.tv
    tokens = [member.token for member in demo.campaign.members.all()]
    never_sent = [*tokens, *secret_addresses(demo), *secret_content(demo)]
    assert demo.url("take_home") in [form.url for form in forms]
    barred = {
        demo.player: [GM_ONLY, *never_sent],
        demo.other: [GM_ONLY, MERCEDES_ONLY, *never_sent],
        tv: [GM_ONLY, MERCEDES_ONLY, *never_sent],
        demo.outsider: [GM_ONLY, MERCEDES_ONLY, ANYTHING, *never_sent],
        demo.stranger: [GM_ONLY, MERCEDES_ONLY, ANYTHING, *never_sent],
    }
    wanderer = Wanderer(demo, 0)
    for form in forms:
        access = resolve(form.url.partition("?")[0]).func.access
        for someone, hidden in barred.items():
            for response in answers(someone, form, wanderer):
                sent = response.text + str(response.headers)
                if someone.member and route_of(form.url) == "manifest":  # It opens the player's own link.
                    sent = sent.replace(someone.member.token, "")
                assert not [secret for secret in hidden if secret in sent], form.url
                if access in ("shared", "member", "gm") and not someone.member:
                    assert response.status_code in (404, 405), form.url
                elif access in ("gm", "owner") or (access == "member" and someone is tv):
                    assert response.status_code in (403, 405), form.url


def test_a_player_is_served_every_picture_on_their_pages_and_no_secret_one(demo):
    secrets.plant(demo)
    shown = {pk for page in crawl(demo.player, demo.url("dashboard")) for pk in PICTURE.findall(page.html)}
    assert len(shown) >= 3
    assert all(sees(demo.player, pk) for pk in shown)
    secret = secret_pictures(demo)
    assert all(sees(demo.gm, pk) for pk in secret)
    for someone in (demo.player, demo.tv, demo.outsider, demo.stranger):
        assert not [pk for pk in secret if sees(someone, pk)]
    assert not any(sees(demo.outsider, pk) for pk in shown)


@pytest.mark.first_pass_only
def test_another_campaigns_rows_are_not_found_through_ones_own(demo):
    ours = Cast()
    before, wanderer = snapshot(), Wanderer(demo, 0)
    checked = 0
    for form in everything(demo)[1]:
        if "pk" in resolve(form.url.partition("?")[0]).kwargs:
            url = form.url.replace(demo.url("dashboard"), ours.url("dashboard"))
            assert {ours.gm.client.get(url).status_code, ours.gm.send(url, wanderer.fill(form)).status_code} == {
                404,
                405,
            }, url
            checked += 1
    assert checked > 100
    assert snapshot() == before


def test_a_player_cannot_reach_anothers_character(cast):
    skill = cast.skill("Sailor")
    for route in ("sheet", "gear", "story"):
        assert cast.other.get(route, cast.mercedes).status_code == 404
    assert cast.other.post("roll", cast.mercedes, skill).status_code == 404
    assert cast.other.post("notes", cast.mercedes, text="Mine").status_code == 404
    assert cast.player.post("delete_character", cast.mercedes).status_code == 403


def test_secrets_stay_secret_through_random_play(demo):
    secrets.plant(demo)
    wanderer, looked_at = (
        Wanderer(demo, 11, avoid=("revoke_link", "remove_player", "save_character", "save_page", "rewind", "undo")),
        [],
    )
    # The GM may reveal the NPC and start the prepared fight, so only their notes are looked for here.
    demo.gm.do("gm_notes", demo.mercedes, text="zznotes", was=GM_ONLY)

    def saw(someone, response):
        if someone is not demo.gm:
            looked_at.append(response)
            assert "zznotes" not in response.text
            assert someone is demo.player or MERCEDES_ONLY not in response.text

    wanderer.saw = saw
    for _ in range(120):
        wanderer.step()
    assert len(looked_at) > 50


def test_viewing_as_a_player_shows_what_they_see_and_is_read_only(demo):
    secrets.plant(demo)
    start = f"{demo.url('dashboard')}as/{demo.player.member.pk}/"
    pages = crawl(demo.gm, start)
    assert len(pages) > 8
    assert MERCEDES_ONLY in pages[0].html
    assert not any(GM_ONLY in page.html for page in pages)
    assert {demo.gm.send(form.url, {}).status_code for page in pages for form in page.forms} == {403}
    assert demo.other.client.get(start).status_code == 404


def test_a_gm_who_opens_a_players_link_stays_the_gm(cast):
    assert cast.gm.client.get(cast.player.member.link_path).url.endswith(f"/as/{cast.player.member.pk}/")
    assert "Needs you" in cast.gm.read("dashboard")


def test_a_link_redirects_at_once_to_a_session_of_a_year(cast):
    for path in (cast.player.member.link_path, reverse("sign_in", args=[sign_in_links.new_gm_link(cast.user)])):
        client = Client()
        response = client.get(path)
        assert path.rpartition("/")[2] not in response.url
        assert response.cookies[settings.SESSION_COOKIE_NAME]["max-age"] >= 365 * 24 * 3600
        assert client.get(cast.url("dashboard")).status_code == 200


@pytest.mark.parametrize("route", ["revoke_link", "remove_player"])
def test_revoking_a_link_ends_its_sessions_and_streams(live, server, route):
    stream = server.request(live.url("stream"), live.player)
    assert stream.readline() == b"data: changed\n"
    live.gm.do(route, live.player.member)
    assert stream.read() == b"\n"
    assert live.player.get("dashboard").status_code == 404
    assert Client().get(live.player.member.link_path).url == "/old-link/"
    assert live.other.get("dashboard").status_code == 200


def test_a_stream_hears_of_another_processs_action_and_says_only_changed(live, server):
    with server.request(live.url("stream"), live.player) as stream:
        assert stream.readline() + stream.readline() == b"data: changed\n\n"
        live.gm.do("roll_dice", dice="1d6", secret="on")
        assert stream.readline() + stream.readline() == f"id: {live.version}\ndata: changed\n".encode()


def connections_of(server):
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()")
            return cursor.fetchone()[0]
    open_files = Path(f"/proc/{server.process.pid}/fd")
    if not open_files.exists():
        pytest.skip("Counting SQLite's connections needs Linux.")
    database = Path(connection.settings_dict["NAME"]).resolve()
    return sum(file.resolve() == database for file in open_files.iterdir())


def test_open_streams_hold_no_database_connections(live, server):
    streams = [server.request(live.url("stream"), live.player) for _ in range(30)]
    assert {stream.readline() for stream in streams} == {b"data: changed\n"}
    assert server.request(live.url("dashboard"), live.gm).status == 200
    # The request threads', the watcher's, and two of the backups'. While the file is in use, SQLite keeps the handle of
    # a closed connection for the next one, and a backup has opened it both for writing and read-only.
    assert 0 < connections_of(server) <= THREADS + 3
    for stream in streams:
        stream.close()


def test_links_stay_out_of_logs():
    record = logging.makeLogRecord({"msg": "Internal Server Error: /join/a-B_1 and /gm/c2"})
    assert Formatter().format(record) == "Internal Server Error: /join/... and /gm/..."


def test_a_qr_code_uses_the_lan_address_with_a_picker(cast, monkeypatch):
    monkeypatch.setattr(hosts, "lan_addresses", lambda: ["192.0.2.7", "192.0.2.8"])
    url, path = cast.url("player_link", cast.player.member), cast.player.member.link_path

    def shown(query):
        return cast.gm.client.get(url, query, headers={"Host": "localhost:8000"}).text

    assert f"http://192.0.2.7:8000{path}" in shown({})
    assert "?host=192.0.2.8" in shown({})
    assert f"http://192.0.2.8:8000{path}" in shown({"host": "192.0.2.8"})
    assert "elsewhere" not in shown({"host": "elsewhere.example"})


def test_an_address_gained_while_running_is_allowed_and_no_other(cast, monkeypatch, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    monkeypatch.setattr(hosts, "lan_addresses", lambda: ["192.0.2.7"])
    assert Client().get("/", headers={"Host": "192.0.2.7"}).status_code == 200
    assert Client().get("/", headers={"Host": "192.0.2.9"}).status_code == 400


@pytest.mark.first_pass_only
def test_pages_carry_their_policies_and_users_text_stays_text(cast):
    cast.add("<script>{0}</script>", player=cast.player.member, benefits="<img src=x>")
    with acting(cast.gm.member):
        cast.mercedes.tracks.update(labels="<img src=x>")
        cast.all(Skill).filter(name="Sailor").update(name="<script>")
    response = cast.gm.get("dashboard")
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert response["Referrer-Policy"] == "same-origin"
    pages = [*crawl(cast.gm, cast.url("dashboard")), visit(cast.player, cast.url("dashboard"))]
    assert "&lt;script&gt;{0}" in pages[0].html
    assert not any(re.search("<script>|<img src=x", page.html) for page in pages)


def test_a_crash_gets_a_page_like_the_rest(cast, monkeypatch):
    monkeypatch.setattr("screens.queries.waiting.pending_for", lambda *args: 1 / 0)
    cast.gm.client.raise_request_exception = False
    response = cast.gm.get("dashboard")
    assert (response.status_code, "Something went wrong" in response.text) == (500, True)
