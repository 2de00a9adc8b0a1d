"""What docs/programs.md promises, against each release's own record of it."""

import ast
import dataclasses
import gzip
import inspect
import json
import pkgutil
import re
from functools import cache
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, get_commands, load_command_class
from django.urls import is_valid_path

from campaigns.models import Campaign, User, stored_name
from tests.support.cast import Someone
from tests.support.promises.requests import fields_read, open_the_site, takes
from transfer.actions.campaigns import import_campaign
from transfer.campaign_file import reading

RELEASES = sorted((Path(__file__).parent.parent / "fixtures").glob("promises-*"))
DELETED_CAMPAIGN = re.compile(r"doomed-[\d-]+\.json")
"""The file of the one that `open_the_site` deletes, which is named for the time."""


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def owner(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    return User.objects.create(username="owner")


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def test_the_first_release_is_on_record():
    assert RELEASES[0].name == "promises-v1"


def test_every_route_still_takes_its_methods(release, owner):
    client = Someone(None, user=owner).client
    broken = []
    for pattern, methods in recorded(release, "routes").items():
        for campaign in ("0/as/0", "0"):
            path = re.sub("<.*?>", "0", pattern.replace("<campaign>", campaign))
            if not is_valid_path(path):
                broken.append(f"{path} leads nowhere")
        broken += [f"{pattern} refuses {method}" for method in methods if not takes(client, method, path)]
    assert broken == []


def test_every_route_still_reads_its_fields(release, owner):
    """The release's requests are sent again, in the campaign that they were recorded in."""
    import_campaign(owner, reading.read(gzip.decompress((release / "campaign.json.gz").read_bytes())))
    client = Someone(None, user=owner).client
    open_the_site(client, owner)
    routes = recorded(release, "routes")

    unread = {}
    for route, requests in with_todays_ids(recorded(release, "requests"), client).items():
        method, pattern = route.split()
        fields = set(routes[pattern][method])
        for url, data in requests:
            fields -= fields_read(client, method, url, data)
        if fields:
            unread[route] = sorted(fields)
    assert unread == {}


def with_todays_ids(requests, client):
    """In the record, "<characters.item 3>" stands for the id of that table's third row."""
    models = {stored_name(model): model for model in apps.get_models()}

    @cache
    def ids_in(table):
        return list(models[table]._base_manager.order_by("pk").values_list("pk", flat=True))

    text = json.dumps(requests).replace("<version>", str(Campaign.objects.get().version))
    text = DELETED_CAMPAIGN.sub(DELETED_CAMPAIGN.search(client.get("/campaigns/").text)[0], text)
    return json.loads(re.sub(r"<([\w.]+) (\d+)>", lambda row: str(ids_in(row[1])[int(row[2]) - 1]), text))


def test_the_rulebook_still_takes_every_call(release):
    faults = {name: fault_of(name, kind) for name, kind in recorded(release, "rulebook").items()}
    assert {name: fault for name, fault in faults.items() if fault} == {}


def fault_of(name, kind):
    """`kind` is "field", "value" or a signature."""
    holder, _, member = name.rpartition(".")
    try:
        if kind == "field" and member in field_names(pkgutil.resolve_name(holder)):
            return None
        found = pkgutil.resolve_name(name)
        if kind.startswith("("):
            check_calls(inspect.signature(found), kind)
    except (AttributeError, ImportError, TypeError) as error:
        return str(error)
    return None


def field_names(class_):
    return [field.name for field in dataclasses.fields(class_)]


def check_calls(signature, recorded_signature):
    """Call it with as few arguments as the release needed, with all of them by name, and with all by position."""
    arguments = ast.parse(f"def release{recorded_signature}: ...").body[0].args
    positional = [argument.arg for argument in arguments.args]
    by_name_only = {argument.arg: None for argument in arguments.kwonlyargs}
    required = positional[: len(positional) - len(arguments.defaults)]
    required_by_name = [name for name, default in zip(by_name_only, arguments.kw_defaults, strict=True) if not default]

    signature.bind(*required, **dict.fromkeys(required_by_name))
    signature.bind(**dict.fromkeys(positional), **by_name_only)
    bound = signature.bind(*positional, **by_name_only).arguments
    if moved := [name for name in positional if bound.get(name) != name]:
        raise TypeError(f"{moved} are no longer in their places. Add new fields and arguments at the end.")


def test_every_command_still_takes_its_flags(release):
    broken = []
    for name, command_lines in recorded(release, "commands").items():
        parser = load_command_class(get_commands()[name], name).create_parser("manage.py", name, allow_abbrev=False)
        for line in command_lines:
            try:
                parser.parse_args(line.split())
            except CommandError as error:
                broken.append(f"{name} {line}: {error}")
    assert broken == []
