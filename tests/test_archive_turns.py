"""Exporting, importing and deleting a campaign let every table play on, and are still all or nothing."""

import json
from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.models import Campaign, Event, Member
from characters.models import Weapon
from play.actions import founding
from play.archive import deleted, loading, reading, unlisted, writing
from tests.cast import snapshot


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def before_each_call(monkeypatch, module, name, interruption):
    real = getattr(module, name)

    def interrupted(*arguments):
        interruption(*arguments)
        return real(*arguments)

    monkeypatch.setattr(module, name, interrupted)


def roll(server, table):
    """In another process, which would wait for any lock that this one holds."""
    return server.request(table.url("roll_dice"), table.gm, {"dice": "1d6"}).status


def test_a_table_plays_in_the_middle_of_an_import_that_nobody_can_see_yet(live, server, monkeypatch):
    archive, seen = reading.read(writing.export(live.campaign)), []

    def play(model, *rest):
        if model is Weapon:
            seen.append((roll(server, live), Campaign.objects.run_by(live.user).count()))

    before_each_call(monkeypatch, loading, "_insert", play)
    founding.bring_in(live.user, archive)
    assert seen == [(200, 1)]
    assert Campaign.objects.run_by(live.user).count() == 2


def test_an_export_holds_one_moment_while_its_table_plays_on(live, server, monkeypatch):
    before, statuses = writing.export(live.campaign), []

    def play(model, campaign):
        if model is Weapon:
            statuses.append(roll(server, live))

    before_each_call(monkeypatch, writing, "_rows", play)
    assert writing.export(live.campaign) == before
    assert statuses == [200]


def test_nothing_is_deleted_that_the_export_lacks(table, monkeypatch):
    before_each_call(monkeypatch, reading, "read", lambda content: table.player.do("roll_dice", dice="1d6"))
    assert "someone played while it was being saved" in table.gm.post("delete_campaign", name="Test").text
    assert (Campaign.with_unlisted.count(), deleted.kept_for(table.user)) == (1, [])


def test_an_import_that_fails_late_leaves_nothing(table, monkeypatch):
    archive, before = reading.read(writing.export(table.campaign)), snapshot()
    before_each_call(monkeypatch, founding, "_announce", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        founding.bring_in(table.user, archive)
    assert (snapshot(), Campaign.with_unlisted.count()) == (before, 1)


def test_two_sends_that_overlap_make_one_campaign(table, monkeypatch):
    archive, made = reading.read(writing.export(table.campaign)), []

    def send_again(*arguments):
        monkeypatch.undo()
        made.append(founding.bring_in(table.user, archive, "key"))

    before_each_call(monkeypatch, loading, "load", send_again)
    assert [founding.bring_in(table.user, archive, "key")] == made
    assert Campaign.with_unlisted.count() == 2


def test_what_a_stopped_server_left_is_out_of_reach_and_later_cleared(table):
    archive = reading.read(writing.export(table.campaign))
    unlisted.make_unlisted(table.campaign)
    assert (table.gm.get("table").status_code, table.player.get("table").status_code) == (404, 404)
    founding.bring_in(table.user, archive)
    assert table.all(Weapon).exists()  # Another server may still be at work on it.
    Campaign.with_unlisted.update(unlisted_since=F("unlisted_since") - timedelta(days=2))
    founding.bring_in(table.user, archive)
    assert not Campaign.with_unlisted.filter(pk=table.campaign.pk).exists()
    assert not any(table.all(model).exists() for model in (Weapon, Member, Event))


def test_batches_lose_no_row(table, monkeypatch):
    monkeypatch.setattr(unlisted, "ROWS_AT_A_TIME", 7)
    monkeypatch.setattr(loading, "CHARACTERS_AT_A_TIME", 900)
    content = writing.export(table.campaign)
    copy = founding.bring_in(table.user, reading.read(content), name="Test").campaign
    copy.events.latest("number").delete()
    assert json.loads(writing.export(copy)) == json.loads(content)
    founding.delete(copy, table.user)
    assert Weapon.objects.count() == table.all(Weapon).count()
