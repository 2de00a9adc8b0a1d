"""Export, import and deletion of a whole campaign."""

import html
import io
import json
import random
import re
from functools import cache

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.models import JSONField

from campaigns.accounts import users
from campaigns.log.action import acting
from campaigns.models import Campaign, Event, Line, Member, Subject, stored_name
from characters.models import Character, Faction, Party, Retainer, Weapon
from cities.models import Neighborhood
from combat.models import Fight
from journal.models import Page
from journal.queries import name_index
from journal.text.columns import columns_of
from rulebook.errors import RuleError
from tests.support import busy
from tests.support.cast import Cast, Someone, snapshot
from tests.support.crawling import crawl, visit
from tests.support.secrets import GM_ONLY, MERCEDES_ONLY
from tests.support.wandering import Wanderer
from tests.support.zips import exported
from transfer.actions.campaigns import import_campaign
from transfer.campaign_file import reading, renumbering, values
from transfer.campaign_file.format import LEFT_OUT, columns, models, rows_of
from transfer.campaign_file.format import models as file_models
from transfer.campaign_file.upgrading import VERSION
from transfer.campaign_file.writing import export


@pytest.fixture
def full(demo):
    busy.fill(demo)
    return demo


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def upload(someone, content, **data):
    return someone.client.post("/campaigns/import/", {"file": SimpleUploadedFile("ours.json", content), **data})


def imported(content, **data):
    """The table of a GM who has just imported the file."""
    cast = Cast()
    assert upload(cast.gm, content, **data).status_code == 302
    return cast.moved_to(Campaign.objects.latest("pk"))


def contents(campaign):
    """Every value of every row, with what each link leads to in place of its id. It does not use the export."""

    @cache
    def described(row):
        skipped = {"id", "campaign", "row_id", *LEFT_OUT.get(type(row), ())}
        found = [getattr(row, field.name) for field in row._meta.concrete_fields if field.name not in skipped]
        found = [json.dumps(value, sort_keys=True) if isinstance(value, dict | list) else value for value in found]
        return re.sub(
            r'\[\[\w+:\d+|\d+(?=-0-0)|"(?:picture|row)_id": \d+',
            "some id",
            repr([described(value) if hasattr(value, "pk") else value for value in found]),
        )

    def exists(row):
        return not isinstance(row, Subject) or file_models()[row.model].objects.filter(pk=row.row_id).exists()

    rows = {name: filter(exists, rows_of(model, campaign).order_by("pk")) for name, model in models().items()}
    return {name: [described(row) for row in found] for name, found in rows.items()}


def test_every_table_and_column_is_in_the_file_or_left_out_on_purpose(full):
    ours = [model for model in apps.get_models(True) if model._meta.app_label not in ("auth", "admin", "axes")]
    written = json.loads(export(full.campaign))["tables"]
    assert {stored_name(model) for model in ours} - set(written) == {
        *("campaigns.user", "campaigns.user_groups", "campaigns.user_user_permissions", "campaigns.site"),
        *("campaigns.campaign", "campaigns.change", "campaigns.recording"),
        *("django.content_type", "django.session"),
    }
    empty = [name for name, rows in written.items() if not rows]
    assert not empty, "Give each of these tables a row, in transfer/demo/ or tests/support/busy.py."
    everything = [field for model in models().values() for field in columns(model).values()]
    assert {str(field) for field in everything if isinstance(field, JSONField)} <= set(values.SHAPES)
    assert set(values.SHAPES) <= set(map(str, everything))
    assert set(renumbering.LINKED) == set(name_index.LINKED)


def test_an_import_holds_all_that_the_campaign_did(full):
    before, content = contents(full.campaign), full.gm.get("export_campaign").content
    copy = imported(full.gm.get("export_campaign_zip").getvalue())
    assert "Imported" in copy.gm.log()
    copy.campaign.events.filter(number__gt=full.version).delete()
    assert contents(copy.campaign) == before == contents(full.campaign)
    assert export(copy.campaign) == content
    assert not copy.all(Event).filter(undoable=True).exists()


def test_an_import_is_played_on_with_its_links_and_secrets(full):
    copy = imported(export(full.campaign))
    letter = copy.gm.read("page", copy.all(Page).get(title__startswith="Fiája"))
    assert f'href="{copy.url("about", "character", copy.jane)}"' in letter
    obituary = copy.gm.read("page", copy.all(Page).get(title="Obituary"))
    assert '<p><span class="marked-link">Doomed <small>leads nowhere' in obituary
    assert MERCEDES_ONLY in copy.player.read("story", copy.mercedes)
    assert any(GM_ONLY in page.html for page in crawl(copy.gm, copy.url("dashboard"), 1))
    for page in crawl(copy.other, copy.url("dashboard")):
        assert not re.search(f"{GM_ONLY}|{MERCEDES_ONLY}", page.html), page.url
    fight = copy.all(Fight).running().get()
    foe = fight.fighters.filter(side="foes").earliest("pk")
    assert fight.fighters.exclude(aimed_ahead="").get().aimed_ahead == f"{foe.pk}-0-0"
    assert copy.gm.do("resolve_all", fight, fight.round)
    assert "Undone" in copy.gm.undo()


def test_the_file_holds_no_credentials(full):
    full.gm.do("roll_dice", dice="1d6", key="k")
    kept_back = [full.user.username, full.campaign.seed, full.last_event.key, full.tv.member.token, "pbkdf2"]
    users.set_password(full.user, "a long password")
    text = export(full.campaign).decode()
    assert not [secret for secret in (*kept_back, *(seat.token for seat in full.all(Member))) if secret in text]


def test_whatever_random_play_leaves_can_be_imported(demo):
    wanderer = Wanderer(demo, 21, avoid=("revoke_link", "remove_player"))
    demo.gm.do("rewind", demo.campaign.events.filter(undoable=True).latest("number").number, version=demo.version)
    for turn in range(1, 151):
        wanderer.step(spoil=turn % 3 == 0)
        if turn % 30 == 0:
            played = Campaign.objects.get(pk=demo.campaign.pk)
            with reading.opened(io.BytesIO(exported(played))) as campaign_file:
                copy = import_campaign(Cast().user, campaign_file).campaign
            copy.events.latest("number").delete()
            assert export(copy) == export(played)


def test_a_new_campaign_in_an_old_world(full):
    full.gm.do("change_setting", "base_health", value=5)
    copy = imported(export(full.campaign), world_only="on", name="The next party")
    assert (copy.campaign.name, copy.campaign.rules.base_health, copy.today) == ("The next party", 5, full.today)
    assert copy.all(Weapon).count() == full.all(Weapon).count()
    assert copy.character(f"Vesk {GM_ONLY}").track_list
    assert not copy.all(Character).exclude(is_npc=True, player=None, status="active", service=None).exists()
    assert (copy.all(Member).count(), copy.all(Line).count(), copy.all(Fight).count()) == (1, 1, 0)
    assert copy.all(Party).get().purse == 0
    assert not any(MERCEDES_ONLY in page.html for page in crawl(copy.gm, copy.url("dashboard"), 2))


def test_a_new_party_inherits_no_enemies_safe_passages_or_retainers(full):
    with acting(full.gm.member):
        full.all(Neighborhood).update(safe_passage="The rooftops")
    retainers = {service.character.name for service in full.all(Retainer)}
    assert retainers
    assert full.all(Faction).filter(angered=True).exists()
    factions = full.all(Faction).count()
    copy = imported(export(full.campaign), world_only="on")
    assert copy.all(Faction).filter(angered=False).count() == factions
    assert {neighborhood.safe_passage for neighborhood in copy.all(Neighborhood)} == {""}
    assert not copy.all(Character).filter(name__in=retainers).exists()


def test_an_import_sent_twice_acts_once_and_a_second_gets_its_own_name(cast):
    for key in ("a", "a", "b"):
        upload(cast.gm, export(cast.campaign), key=key)
    assert [campaign.name for campaign in Campaign.objects.run_by(cast.user)] == ["Test", "Test (2)", "Test (3)"]


def test_rolls_and_insights_travel_with_their_lines_and_impossible_ones_are_refused(cast):
    sword = cast.skill("Combatant (Strength)")
    cast.gm.do("test", who=[cast.mercedes], skill=sword, rank="Novice", how="open", real_dice=14)
    cast.gm.do("roll_dice", dice="4d6kh3")
    good = export(cast.campaign)

    def shown(game):
        return [(line.roll, line.insight) for line in game.all(Line).order_by("pk") if line.roll or line.insight]

    assert len(shown(cast)) == 3
    assert shown(imported(good)) == shown(cast)
    crest = {"hue": "blue unseen", "field": "", "letters": "M"}
    for column, change in [
        ("shown_roll", {"faces": [7, 1, 1]}),
        ("shown_roll", {"faces": [1]}),
        ("shown_roll", {"total": "19"}),
        ("shown_roll", {"crest": crest}),
        ("shown_insight", {"notches": 16}),
        ("shown_insight", {"tallies_spent": 10**9}),
    ]:
        document = json.loads(good)
        next(row for row in document["tables"]["campaigns.line"] if row[column])[column].update(change)
        with pytest.raises(RuleError, match=f"“{column}” is wrong"):
            reading.read(json.dumps(document).encode())


def changed(label, **changes):
    return lambda document: document["tables"][label][0].update(changes)


WRONG_FILES = {
    "from a newer Prodigy": lambda document: document.update(version=VERSION + 1),
    "which version": lambda document: document.update(version="1"),
    "not a campaign's file": lambda document: document.update(format="foundry"),
    "lacks the table “combat.fight”": lambda document: document["tables"].pop("combat.fight"),
    "does not know: 'auth.user'": lambda document: document["tables"].update({"auth.user": []}),
    "does not know: 'token'": changed("campaigns.member", token="mine"),
    "does not know: 'campaign'": changed("characters.skill", campaign=1),
    "lacks the column “name”": lambda document: document["tables"]["characters.skill"][0].pop("name"),
    "points outside itself: “skill”": changed("characters.weapon", skill=9999),
    "same id": changed("characters.skill", id=2),
    "Row 2 of characters.skill, “Same”, repeats": lambda document: [
        row.update(name="Same") for row in document["tables"]["characters.skill"]
    ],
    "exactly one row": lambda document: document["tables"]["campaigns.calendar"].clear(),
    "“purse” is wrong": changed("characters.character", purse=-1),
    "“damage” is wrong": changed("characters.weapon", damage=True),
    "“notes” is wrong": changed("characters.character", notes="\0"),
    "“name” is wrong": changed("characters.character", name="\ud800"),
    "“months” is wrong": changed("campaigns.calendar", months=[["Never", 0]]),
    "“dose” is wrong": changed("herblore.part", dose="NaN"),
    "“at” is wrong": changed("campaigns.event", at="2020-01-01T00:00:00"),
    "at least one descriptor": changed("characters.skill", physical=False, mental=False, social=False),
}


def test_a_wrong_file_is_refused_with_its_cause_and_leaves_nothing(cast, monkeypatch):
    good = export(cast.campaign)
    files = {"cut off": good[:-500], "is empty": b"", "Those are made with": b"name,damage\n", ".json": b"[" * 10**5}
    for cause, spoil in WRONG_FILES.items():
        spoil(document := json.loads(good))
        files[cause] = json.dumps(document).encode()
    files["at most"] = good + b" " * 10**6
    monkeypatch.setattr(reading, "MOST_BYTES", 10**6)
    before = snapshot(), Campaign.with_unlisted.count(), Member.objects.count()
    for cause, content in files.items():
        response = upload(cast.gm, content)
        assert (response.status_code, cause in html.unescape(response.text)) == (422, True), cause
    assert (snapshot(), Campaign.with_unlisted.count(), Member.objects.count()) == before


def test_a_file_with_any_one_value_changed_is_refused_or_opens(full):
    chance, good, outcomes = random.Random(3), export(full.campaign), set()
    for _ in range(40):
        document = json.loads(good)
        row = chance.choice(document["tables"][chance.choice(list(models()))])
        row[chance.choice(list(row))] = chance.choice([None, "", "x", 0, 1, 2, -1, 2**31, True, False, [], [[1]], {}])
        with transaction.atomic():
            try:
                seat = import_campaign(full.user, reading.read(json.dumps(document).encode()))
            except RuleError:
                outcomes.add("refused")
            else:
                outcomes.add("opened")
                for page in ("", "downtime/", "people/", "log/", "date/preview/?days=30"):
                    visit(full.gm, f"/c/{seat.campaign_id}/{page}")
            transaction.set_rollback(True)
    assert outcomes == {"refused", "opened"}


def test_a_file_cannot_show_players_a_secret_passage(cast):
    cast.gm.do("save_page", title="Shared", text=f":::secret\n{GM_ONLY}\n:::", audience="all")
    document = json.loads(export(cast.campaign))
    document["tables"]["play.page"][0]["public_text"] = GM_ONLY
    assert imported(json.dumps(document).encode()).all(Page).get().public_text == ""


def test_an_exported_pages_public_text_follows_from_its_renumbered_text(cast):
    later = Cast()  # So that its rows' ids are not those of the file.
    later.gm.do("save_page", title="Shared", text="[[Jane]] %%and [[Mercedes]]%% met.", audience="all")
    tables = json.loads(export(later.campaign))["tables"]
    [page] = tables["play.page"]
    [jane] = [row for row in tables["characters.character"] if row["name"] == "Jane"]
    assert jane["id"] != later.jane.pk
    assert f":{jane['id']}=Jane]]" in page["public_text"]
    assert page["public_text"] == columns_of(page["text"])["public_text"]


def test_the_commands(cast, tmp_path):
    twin, out, file = Cast(), io.StringIO(), tmp_path / "ours.json"
    with pytest.raises(CommandError, match=f"by its name or number: .*“Test” .{twin.campaign.pk}."):
        call_command("export_campaign", campaign="Test")
    call_command("export_campaign", campaign=str(cast.campaign.pk), stdout=out)
    file.write_text(out.getvalue(), encoding="utf-8-sig", newline="\r\n")
    call_command("import_campaign", file, gm=twin.user.username, name="Moved", stdout=out)
    assert twin.moved_to(Campaign.objects.run_by(twin.user).get(name="Moved")).mercedes.purse == 100
    with pytest.raises(CommandError, match=r"no account called nobody.* Nothing was imported"):
        call_command("import_campaign", file, gm="nobody")
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import_campaign", tmp_path)


def test_deleting_saves_an_export_that_only_that_gm_can_bring_back(full):
    kept, before, name = Cast(), export(full.campaign), full.campaign.name
    others = contents(kept.campaign)
    assert "Type the campaign's name" in full.gm.refused("delete_campaign", name="Another")
    assert full.gm.post("delete_campaign", name=name.upper())["HX-Redirect"] == "/campaigns/"
    connection.check_constraints()
    assert not any(rows_of(model, full.campaign).exists() for model in models().values())
    assert (full.player.get("dashboard").status_code, contents(kept.campaign)) == (404, others)
    form = next(form for form in visit(full.gm, "/campaigns/").forms if "file" in form.values)
    assert kept.gm.client.post(form.url, form.values).status_code == 404
    assert name not in kept.gm.client.get("/campaigns/").text
    assert full.gm.client.post(form.url, form.values).status_code == 302
    back = Campaign.objects.run_by(full.user).get()
    back.events.latest("number").delete()
    assert export(back) == before


def test_nothing_is_deleted_if_the_export_could_not_be_imported(cast):
    with acting(cast.gm.member):
        cast.all(Weapon).update(damage=99)
    assert "could not be brought back" in cast.gm.refused("delete_campaign", name="Test")


def test_an_action_that_waited_for_a_deletion_is_refused(cast):
    cast.gm.post("delete_campaign", name="Test")
    with pytest.raises(RuleError, match="just been deleted"), acting(cast.player.member):
        pass


def test_nothing_is_deleted_if_the_export_cannot_be_saved(cast, tmp_path):
    (tmp_path / "deleted").touch()
    before = snapshot()
    with pytest.raises(NotADirectoryError):
        cast.gm.post("delete_campaign", name="Test")
    assert snapshot() == before
    assert Someone(cast, user=cast.user).get("dashboard").status_code == 200
