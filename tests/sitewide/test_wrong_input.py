"""Wrong, missing, huge and stale values in every form. None may crash, and a refusal changes nothing."""

import random

import pytest
from django.db import transaction
from django.urls import resolve, reverse

from campaigns.log.action import acting
from campaigns.models import Site, User
from characters.models import Character
from cities.models import CardTable
from combat.models import Bout, Fight
from tests.support import busy
from tests.support.admin_site import MODELS
from tests.support.cast import snapshot
from tests.support.crawling import Form, crawl, route_of, routes, visit
from tests.support.depth import sample, seeds
from tests.support.wandering import WRONG, Wanderer

HUGE = ["x" * 30_000, "9" * 30]
ANSWERS = (200, 302, 400, 403, 404, 405, 413, 422, 429)


@pytest.fixture
def full(demo, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    busy.fill(demo)
    return demo


def spoiled(data, chance, tries=2):
    """Each field in turn, with some of these: missing, huge, and two other wrong values. Then nothing at all."""
    for name in sorted(data):
        for wrong in sample([None, *HUGE, *chance.sample(WRONG, 2)], tries, chance):
            yield data | {name: wrong}
    yield {}


def send(cast, someone, url, data):
    with transaction.atomic():
        version = cast.version
        response = someone.send(url, data)
        assert response.status_code in ANSWERS, (url, data)
        if response.status_code >= 400:
            assert cast.version == version, (url, data)  # No game row can change without it.
        transaction.set_rollback(True)
    return response.status_code


def offered(cast):
    """The forms that the GM and a player can reach, one of each route for each."""
    fight = cast.all(Fight).running().get()
    found = {}
    for someone in (cast.player, cast.gm):
        pages = crawl(someone, cast.url("dashboard"), 6)
        for fighter in fight.fighters.all():
            pages.append(visit(someone, f"{cast.url('fight', fight)}?fighter={fighter.pk}"))
        found |= {(someone, route_of(form.url)): form for page in pages for form in page.forms}
    return found


def test_every_form_of_a_campaign(full):
    chance, wanderer, forms = random.Random(1), Wanderer(full, 1), offered(full)
    answers = set()
    for (someone, _), form in forms.items():
        data = wanderer.fill(form)
        if len(data) > 20:  # The sheet's editor repeats the same few fields for each skill.
            kept = chance.sample(sorted(data), 20)
            tries = (data | changed for changed in spoiled({name: data[name] for name in kept}, chance))
        else:
            tries = spoiled(data, chance)
        answers |= {send(full, someone, form.url, values) for values in tries}
    assert {200, 422} <= answers

    # A route that no page offers just now gets every field that any form has, and the rows that fit its address.
    names = {name for form in forms.values() for name in wanderer.fill(form) if not name[-1].isdigit()}
    fight, bout, cards = full.all(Fight).running().get(), full.all(Bout).get(), full.all(CardTable).get()
    known = {
        "campaign": full.campaign.pk,
        "round_": fight.round,
        "fighter": fight.fighters.first().pk,
        "step": cards.step,
    }
    for route in routes():
        if "campaign" in route.pattern.converters and route.name not in {"stream", *(name for _, name in forms)}:
            row = {"fights": fight, "bouts": bout, "blackjack": cards}.get(str(route.pattern).split("/")[2], full.jane)
            url = reverse(route.name, kwargs={name: known.get(name, row.pk) for name in route.pattern.converters})
            for wrong in sample([*HUGE, *chance.sample(WRONG, 2)], 2, chance):
                send(full, full.gm, url, dict.fromkeys(names, wrong))


def test_every_page_with_wrong_values_in_its_address(full):
    chance = random.Random(2)
    names = [
        "before",
        "at",
        "fighter",
        "q",
        "host",
        "month",
        "days",
        "until",
        "since",
        "kind",
        "character",
        "previewing",
    ]
    for page in crawl(full.gm, full.url("dashboard"), 1):
        path = page.url.partition("?")[0]
        fields = {*names, *(name for form in page.forms for name in (*form.values, *form.choices))}
        for wrong in sample([*HUGE, *chance.sample(WRONG, 2)], 2, chance):
            assert full.gm.client.get(path, dict.fromkeys(fields, wrong)).status_code in ANSWERS, (path, wrong)
        for number in resolve(path).kwargs.values():
            assert full.gm.client.get(path.replace(f"/{number}/", f"/{HUGE[1]}/")).status_code in ANSWERS, path


@pytest.mark.first_pass_only
def test_every_form_once_what_it_names_is_gone(full):
    wanderer = Wanderer(full, 3)
    sends = [(someone, form.url, wanderer.fill(form)) for (someone, _), form in offered(full).items()]
    assert [send(full, *arguments) for arguments in sends].count(200) > 60
    for ending in (Fight, Bout, CardTable, Character):
        with acting(full.gm.member):
            full.all(ending).delete()
        answers = [send(full, *arguments) for arguments in sends]
    assert answers.count(404) > 40


def test_every_form_outside_a_campaign(full):
    User.objects.filter(is_owner=True).update(is_owner=False)
    User.objects.filter(pk=full.user.pk).update(is_owner=True)
    User.objects.create(username="ansel")
    Site.objects.create(sign_up_is_open=True)
    chance, wanderer = random.Random(4), Wanderer(full, 4)
    pages = ["/campaigns/", "/campaigns/import/", "/account/", "/accounts/", "/sign-in/", "/sign-up/"]
    forms = [form for url in pages for form in visit(full.gm, url).forms]
    forms.append(Form(reverse("bring_back_campaign"), {"file": ["../x.json"]}))
    outside = {route.name for route in routes() if "campaign" not in route.pattern.converters}
    only_read = {"home", "campaigns", "sign_in", "join", "old_link", "health"}
    assert {route_of(form.url) for form in forms} == outside - only_read
    for form in forms:
        for data in spoiled(wanderer.fill(form), chance):
            full.gm.client.force_login(full.user)
            send(full, full.gm, form.url, data)


def test_every_form_of_the_admin_site(full):
    chance, tried = random.Random(5), 0
    for model in MODELS:
        url = reverse(
            f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[full.all(model).first().pk]
        )
        form = next(form for form in visit(full.gm, url).forms if "_campaign" in form.values)
        data = dict(form.values) | {
            name: options[:1]
            for name, options in form.choices.items()
            if name not in form.values and name not in form.several
        }
        own = [name for name in data if "-" not in name or "-0-" in name or "FORMS" in name]
        for wrong in spoiled({name: data[name] for name in own}, chance, tries=5):
            if chance.random() < 0.3:
                send(full, full.gm, url, data | wrong)
                tried += 1
    assert tried > 200


@pytest.mark.parametrize("seed", seeds(5))
def test_wrong_values_in_the_middle_of_random_play(demo, seed):
    wanderer, refusals = Wanderer(demo, seed, avoid=("revoke_link", "remove_player")), 0
    for turn in range(200):
        before = snapshot()
        if not wanderer.step(spoil=turn % 4 > 0):
            refusals += 1
            assert snapshot() == before
    assert refusals > 30
