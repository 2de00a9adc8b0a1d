"""Passwords, sign-up, the owner's list and co-GMs."""

import copy
import io
import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client
from django.urls import reverse

from campaigns.accounts import sign_in_links, users
from campaigns.models import User
from tests.support.cast import Cast, Someone

PASSWORD = "griffons like fish"


@pytest.fixture(autouse=True)
def _quick_hashes(settings, db):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def owner():
    client = Client()
    client.get(reverse("sign_in", args=[sign_in_links.new_gm_link(sign_in_links.owner())]))
    return client


@pytest.fixture
def ansel():
    return User.objects.create_user("ansel", password=PASSWORD)


def sign_in(name, password, client=None, **request):
    return (client or Client()).post("/sign-in/", {"username": name, "password": password}, **request)


def is_in(client):
    return client.get("/account/").status_code == 200


def new_password(name, password=PASSWORD, **more):
    return {"username": name, "password": password, "again": password, **more}


def test_signing_in_and_out_keeps_a_seat_at_anothers_table(ansel, cast):
    client = cast.player.client
    assert sign_in("ansel", "wrong", client).status_code == 422
    assert sign_in("Ansel", PASSWORD, client).url == "/"
    assert is_in(client)
    client.post("/sign-out/")
    assert not is_in(client)
    assert cast.player.get("dashboard").status_code == 200


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(ansel):
    for name in ("ansel", "nobody"):
        assert "do not match an account" in sign_in(name, "wrong").text


def test_the_owner_has_no_password_until_they_set_one_which_ends_the_link(owner):
    assert sign_in("gm", "!").status_code == 422
    link = reverse("sign_in", args=[sign_in_links.new_gm_link(sign_in_links.owner())])
    assert owner.post("/account/", new_password("Jane")).status_code == 302
    assert is_in(owner)
    assert Client().get(link).url == "/old-link/"
    assert sign_in("jane", PASSWORD).status_code == 302
    assert sign_in_links.owner().username == "jane"


def test_changing_a_password_needs_the_old_one_and_signs_out_other_devices(ansel):
    here, there = Client(), Client()
    for client in (here, there):
        sign_in("ansel", PASSWORD, client)
    assert "not your password" in here.post("/account/", new_password("ansel", "another long one", current="x")).text
    assert here.post("/account/", new_password("ansel", "another long one", current=PASSWORD)).status_code == 302
    assert (is_in(here), is_in(there)) == (True, False)


def test_sign_up_is_closed_until_the_owner_opens_it(owner, ansel):
    visitor, other_gm = Client(), Client()
    other_gm.force_login(ansel)
    assert other_gm.post("/accounts/sign-up/", {"open": "on"}).status_code == 403
    assert visitor.post("/sign-up/", new_password("jane")).status_code == 403
    assert "/sign-up/" not in visitor.get("/").text
    owner.post("/accounts/sign-up/", {"open": "on"})
    refused = {
        "name is taken": new_password("ANSEL"),
        "no spaces": new_password("a b"),
        "too short": new_password("jane", "short one"),
        "too common": new_password("jane", "password123"),
        "two differ": new_password("jane", again="something else"),
    }
    for cause, data in refused.items():
        assert cause in visitor.post("/sign-up/", data).text
    assert User.objects.count() == 2
    assert visitor.post("/sign-up/", new_password("jane"), follow=True).text.count("Name your first campaign") == 1
    assert visitor.get("/accounts/").status_code == 403
    owner.post("/accounts/sign-up/")
    assert Client().get("/sign-up/").status_code == 403


def test_the_owner_adds_and_suspends_an_account(owner):
    password = re.search(r'readonly value="(.+?)"', owner.post("/accounts/", {"username": "jane"}).text)[1]
    assert password not in owner.get("/accounts/").text
    client, suspend = Client(), reverse("suspend", args=[users.named("jane").pk])
    assert sign_in("jane", password, client).status_code == 302
    owner.post(suspend)
    assert (is_in(client), sign_in("jane", password).status_code) == (False, 422)
    owner.post(suspend, {"active": "on"})
    assert not is_in(client)
    assert sign_in("jane", password).status_code == 302
    assert owner.post(reverse("suspend", args=[sign_in_links.owner().pk])).status_code == 404


def test_guesses_at_one_name_are_throttled_from_any_address_for_a_while(ansel):
    names = ["ansel", "Ansel", "ANSEL", " ansel", "ansel"]
    answers = [sign_in(name, "wrong", REMOTE_ADDR=f"192.0.2.{n}").status_code for n, name in enumerate(names)]
    assert answers == [422] * 4 + [429]
    assert "Try again in 15 minutes" in sign_in("ansel", PASSWORD).text
    assert not AccessAttempt.objects.filter(post_data__contains="wrong").exists()
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in("ansel", PASSWORD).status_code == 302


def test_a_strangers_guesses_pause_only_the_stranger(ansel):
    answers = [sign_in("ansel", "wrong", REMOTE_ADDR="192.0.2.1").status_code for _ in range(7)]
    assert answers == [422] * 4 + [429] * 3
    assert sign_in("ansel", PASSWORD, REMOTE_ADDR="192.0.2.1").status_code == 429
    assert sign_in("ansel", PASSWORD, REMOTE_ADDR="198.51.100.7").status_code == 302


def test_guesses_from_many_addresses_leave_open_those_that_the_gm_has_used(owner):
    owner.post("/account/", new_password("Jane"))  # She came by her link, and is renamed.
    sign_in("Jane", PASSWORD, REMOTE_ADDR="198.51.100.7")
    for number in range(8):
        sign_in("jane", "wrong", REMOTE_ADDR=f"192.0.2.{number}")
    assert sign_in("jane", PASSWORD, REMOTE_ADDR="198.51.100.8").status_code == 429
    assert sign_in("jane", "mistyped", REMOTE_ADDR="198.51.100.7").status_code == 422
    for own_address in ("198.51.100.7", "127.0.0.1"):
        assert sign_in("Jane", PASSWORD, REMOTE_ADDR=own_address).status_code == 302


def test_an_ipv6_household_is_one_address_and_ipv4_visitors_to_an_ipv6_socket_are_not(ansel):
    for number in range(5):
        sign_in("nobody", "wrong", REMOTE_ADDR=f"2001:db8:0:1::{number + 1}")
        sign_in("nobody", "wrong", REMOTE_ADDR="::ffff:192.0.2.1")
    addresses = {"2001:db8:0:1::99": 429, "2001:db8:0:2::1": 302, "192.0.2.1": 429, "::ffff:192.0.2.2": 302}
    assert {address: sign_in("ansel", PASSWORD, REMOTE_ADDR=address).status_code for address in addresses} == addresses


@pytest.mark.parametrize("behind_a_proxy", [False, True])
def test_guesses_from_one_address_are_throttled_whatever_it_claims_to_be(ansel, settings, behind_a_proxy):
    settings.PRODIGY_HTTPS = behind_a_proxy

    def coming_from(address, claim):
        if behind_a_proxy:
            return {"headers": {"X-Forwarded-For": f"{claim}, {address}"}}
        return {"headers": {"X-Forwarded-For": claim}, "REMOTE_ADDR": address}

    for n in range(5):
        sign_in(f"name{n}", "wrong", **coming_from("192.0.2.1", f"198.51.100.{n}"))
    assert sign_in("ansel", PASSWORD, **coming_from("192.0.2.1", "198.51.100.9")).status_code == 429
    assert sign_in("ansel", PASSWORD, **coming_from("192.0.2.2", "198.51.100.9")).status_code == 302


def test_the_command_resets_a_password_ends_sessions_and_lifts_the_lock(ansel):
    client, out = Client(), io.StringIO()
    sign_in("ansel", PASSWORD, client)
    for _ in range(5):
        sign_in("anzel", "wrong")
    call_command("reset_password", "Ansel", stdout=out)
    assert not is_in(client)
    assert sign_in("ansel", out.getvalue().split()[-1]).status_code == 302
    with pytest.raises(CommandError, match="no account called jane"):
        call_command("reset_password", "jane")


def test_a_co_gm_runs_the_game_but_not_its_gms_and_loses_all_when_removed(cast, ansel):
    assert "no account called" in cast.gm.refused("add_gm", name="nobody")
    assert "is now a GM" in cast.gm.do("add_gm", name="Ansel")
    assert "already" in cast.gm.refused("add_gm", name="ansel")
    second = Someone(cast, cast.campaign.members.get(user=ansel), ansel)
    assert "takes 1 damage" in second.do("hurt", cast.mercedes, damage=1)
    assert "Undone" in cast.gm.undo()
    assert second.client.get("/admin/").status_code == 200
    assert "first GM" in second.refused("remove_gm", cast.gm.member)
    assert "first GM" in second.refused("add_gm", name="nobody")
    assert "first GM" in second.refused("delete_campaign", name="Test")
    cast.gm.do("remove_gm", second.member)
    assert (second.get("dashboard").status_code, second.client.get("/admin/").status_code) == (404, 403)
    assert ">Test<" not in second.client.get("/campaigns/").text
    assert second.client.get(cast.player.member.link_path).url == cast.url("dashboard")
    assert "Needs you" not in second.read("dashboard")


def test_the_first_gm_can_hand_the_campaign_on_but_not_abandon_it(cast, ansel):
    assert "needs a GM" in cast.gm.refused("remove_gm", cast.gm.member)
    cast.gm.do("add_gm", name="ansel")
    users.set_active(ansel, False)
    assert "needs a GM" in cast.gm.refused("remove_gm", cast.gm.member)
    assert "suspended" in Cast().gm.refused("add_gm", name="ansel")
    users.set_active(ansel, True)
    assert cast.gm.post("remove_gm", cast.gm.member)["HX-Redirect"] == "/campaigns/"
    Someone(cast, cast.campaign.members.get(user=ansel), ansel).do("add_gm", name=cast.user.username)
    assert cast.campaign.members.first_gm().user == ansel


def test_a_late_answer_to_the_old_session_does_not_clear_the_new_ones_cookie(ansel, cast, settings):
    other_tab = Client()
    other_tab.cookies = copy.deepcopy(cast.player.client.cookies)
    sign_in("ansel", PASSWORD, cast.player.client)
    late = other_tab.get(cast.url("dashboard"))
    assert (late.status_code, settings.SESSION_COOKIE_NAME in late.cookies) == (404, False)


def test_a_session_past_its_year_is_over(cast):
    Session.objects.update(expire_date=F("expire_date") - timedelta(days=367))
    assert (cast.gm.get("dashboard").status_code, cast.player.get("dashboard").status_code) == (404, 404)
