"""Exporting, importing and deleting a campaign let every table play on, and are still all or nothing."""

import json
from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.models import Campaign, Event, Member
from campaigns.viewer import Viewer
from characters.models import Weapon
from tests.support.cast import snapshot
from transfer.actions import campaigns as campaign_actions
from transfer.campaign_file import deleted, loading, reading, unlisted, writing


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def before_each_call(monkeypatch, module, name, interruption):
    real = getattr(module, name)

    def interrupted(*arguments):
        interruption(*arguments)
        return real(*arguments)

    monkeypatch.setattr(module, name, interrupted)


def roll(server, cast):
    """In another process, which would wait for any lock that this one holds."""
    return server.request(cast.url("roll_dice"), cast.gm, {"dice": "1d6"}).status


def test_a_table_plays_in_the_middle_of_an_import_that_nobody_can_see_yet(live, server, monkeypatch):
    campaign_file, seen = reading.read(writing.export(live.campaign)), []

    def play(model, *rest):
        if model is Weapon:
            seen.append((roll(server, live), Campaign.objects.run_by(live.user).count()))

    before_each_call(monkeypatch, loading, "_insert", play)
    campaign_actions.import_campaign(live.user, campaign_file)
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


def test_nothing_is_deleted_that_the_export_lacks(cast, monkeypatch):
    before_each_call(monkeypatch, reading, "read", lambda content: cast.player.do("roll_dice", dice="1d6"))
    assert "someone played while it was being saved" in cast.gm.post("delete_campaign", name="Test").text
    assert (Campaign.with_unlisted.count(), deleted.kept_for(cast.user)) == (1, [])


def test_an_import_that_fails_late_leaves_nothing(cast, monkeypatch):
    campaign_file, before = reading.read(writing.export(cast.campaign)), snapshot()
    before_each_call(monkeypatch, campaign_actions, "_announce", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        campaign_actions.import_campaign(cast.user, campaign_file)
    assert (snapshot(), Campaign.with_unlisted.count()) == (before, 1)


def test_two_sends_that_overlap_make_one_campaign(cast, monkeypatch):
    campaign_file, made = reading.read(writing.export(cast.campaign)), []

    def send_again(*arguments):
        monkeypatch.undo()
        made.append(campaign_actions.import_campaign(cast.user, campaign_file, "key"))

    before_each_call(monkeypatch, loading, "load", send_again)
    assert [campaign_actions.import_campaign(cast.user, campaign_file, "key")] == made
    assert Campaign.with_unlisted.count() == 2


def test_what_a_stopped_server_left_is_out_of_reach_and_later_cleared(cast):
    campaign_file = reading.read(writing.export(cast.campaign))
    unlisted.make_unlisted(cast.campaign)
    assert (cast.gm.get("dashboard").status_code, cast.player.get("dashboard").status_code) == (404, 404)
    campaign_actions.import_campaign(cast.user, campaign_file)
    assert cast.all(Weapon).exists()  # Another server may still be at work on it.
    Campaign.with_unlisted.update(unlisted_since=F("unlisted_since") - timedelta(days=2))
    campaign_actions.import_campaign(cast.user, campaign_file)
    assert not Campaign.with_unlisted.filter(pk=cast.campaign.pk).exists()
    assert not any(cast.all(model).exists() for model in (Weapon, Member, Event))


def test_batches_lose_no_row(cast, monkeypatch):
    monkeypatch.setattr(unlisted, "ROWS_AT_A_TIME", 7)
    monkeypatch.setattr(loading, "CHARACTERS_AT_A_TIME", 900)
    content = writing.export(cast.campaign)
    copy = campaign_actions.import_campaign(cast.user, reading.read(content), name="Test").campaign
    copy.events.latest("number").delete()
    assert json.loads(writing.export(copy)) == json.loads(content)
    campaign_actions.delete_campaign(Viewer(copy, copy.members.first_gm()), "Test")
    assert Weapon.objects.count() == cast.all(Weapon).count()
