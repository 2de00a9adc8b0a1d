"""A browser gives one host's cookies to every site on it, whatever the port."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts import cookies, sign_in_links
from tests.support.servers import Server, Visitor


def test_a_browser_stays_signed_in_to_two_data_folders(live, server, migrated_site):
    with Server(**migrated_site) as other:
        browser = Visitor(server.port, reverse("sign_in", args=[sign_in_links.new_gm_link(live.user)]))
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.read(live.url("dashboard")))[1]
        browser.open(other.gm_path, port=other.port)
        assert browser.open("/account/", port=other.port).status == 200
        headers = {"X-CSRFToken": token, "HX-Request": "true"}  # From the page that was open all along.
        assert browser.open(live.url("dashboard") + "dice/roll/", {"dice": "1d6"}, **headers).status == 200


@pytest.mark.parametrize(
    ("session_name", "csrf_name"),
    [
        ("prodigy_session", "prodigy_csrf"),
        (cookies.name_for(cookies.SESSION, Path("/before")), cookies.name_for(cookies.CSRF, Path("/before"))),
    ],
    ids=["the first release", "a folder that was moved"],
)
def test_a_phone_with_our_cookies_under_earlier_names_stays_signed_in(cast, settings, session_name, csrf_name):
    phone, secret = Client(enforce_csrf_checks=True), "a" * 32
    phone.cookies[session_name] = cast.player.client.cookies[settings.SESSION_COOKIE_NAME].value
    phone.cookies[csrf_name] = secret
    roll = {"dice": "1d6", "csrfmiddlewaretoken": secret}
    assert phone.post(cast.url("dashboard") + "dice/roll/", roll, headers={"HX-Request": "true"}).status_code == 200
    renamed = phone.cookies[settings.SESSION_COOKIE_NAME]
    assert (renamed["httponly"], renamed["max-age"]) == (True, settings.SESSION_COOKIE_AGE)

    phone.cookies[session_name] = "anothersitessession"
    assert phone.get(cast.url("dashboard")).status_code == 200


def test_an_earlier_cookie_does_not_outlive_signing_out(cast, settings):
    laptop = Client()
    laptop.cookies["prodigy_session"] = cast.gm.client.cookies[settings.SESSION_COOKIE_NAME].value
    assert laptop.get(cast.url("dashboard")).status_code == 200
    laptop.post("/sign-out/")
    assert laptop.get(cast.url("dashboard")).status_code == 404


def test_another_sites_cookie_is_neither_believed_nor_touched(cast):
    visitor, sessions = Client(), Session.objects.count()
    visitor.cookies["prodigy_session"] = "anothersitessession"
    response = visitor.get(cast.url("dashboard"))
    assert response.status_code == 404
    assert not [name for name in response.cookies if name.startswith(cookies.SESSION)]
    assert Session.objects.count() == sessions


def test_a_session_ends_when_it_expires(cast):
    Session.objects.update(expire_date=timezone.now() + timedelta(minutes=1))
    assert cast.player.get("dashboard").status_code == 200
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert cast.player.get("dashboard").status_code == 404


@pytest.mark.parametrize("key", ["a" * 32, r'"with\000a-nul"'])
def test_an_unknown_key_is_never_cleared_and_never_adopted(cast, settings, key):
    """The answer may arrive after another has signed the browser in."""
    cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={key}"}
    response = Client().get(cast.url("dashboard"), headers=cookie)
    assert response.status_code == 404
    assert settings.SESSION_COOKIE_NAME not in response.cookies
    joined = Client().get(cast.player.member.link_path, headers=cookie)
    assert joined.cookies[settings.SESSION_COOKIE_NAME].value not in ("", key)
