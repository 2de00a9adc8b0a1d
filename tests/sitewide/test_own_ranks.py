"""Under a changed table of ranks, nothing assumes the printed one. The playthrough plays a whole game under it."""

import json
import re
from dataclasses import replace

import pytest

import transfer.demo
from campaigns.log.action import acting
from campaigns.models import HouseRules, Line
from characters.models import Call, CreatureKind
from rulebook.errors import RuleError
from rulebook.ladder import PRINTED, Ladder
from tests.support import admin_site
from tests.support.cast import Cast
from tests.support.crawling import crawl, route_of, text, visit
from tests.support.ladders import CHANGED, PRINTED_WORDS, put_in_force
from tests.support.spreadsheets import load
from transfer.actions.campaigns import create_campaign, import_campaign
from transfer.campaign_file import reading
from transfer.campaign_file.writing import export

SHOWS_THE_PRINTED_TABLE = re.compile("workshop|house_rules|preset_panel")


@pytest.fixture
def cast(cast):
    put_in_force(cast)
    return cast


@pytest.mark.first_pass_only
def test_no_page_of_the_demo_speaks_of_the_printed_ranks(db, monkeypatch):
    # The demo's brew needs its chemist's rank, so the notches stay as printed.
    rungs = [replace(rung, notches=rank.notches) for rung, rank in zip(CHANGED.rungs, PRINTED, strict=True)]

    def with_changed_ranks(*args, **kwargs):
        gm = create_campaign(*args, **kwargs)
        with acting(gm) as action:
            HouseRules.objects.filter(campaign=gm.campaign).update(ranks=Ladder.of_rows(rungs).as_json())
            action.tell("rules", "The ranks change.")
        return gm

    monkeypatch.setattr(transfer.demo, "create_campaign", with_changed_ranks)
    demo = Cast(demo=True)
    pages = crawl(demo.gm, demo.url("dashboard"), 1) + crawl(demo.player, demo.url("dashboard"), 1)
    pages = [page for page in pages if not SHOWS_THE_PRINTED_TABLE.search(route_of(page.url))]
    pages += [visit(demo.gm, admin_site.url(model, "changelist")) for model in admin_site.MODELS]
    pages.append(visit(demo.gm, admin_site.url(CreatureKind, "add")))
    assert sum("Old Hand" in page.html for page in pages) > 10
    assert {page.url: found[0] for page in pages if (found := PRINTED_WORDS.search(page.html))} == {}


def test_a_test_takes_the_campaigns_dice_dv_and_names(cast):
    test = {"who": [cast.jane], "skill": cast.skill("Footpad"), "how": "open"}
    assert "17 against 25, failure, on a critical" in cast.gm.do("test", **test, rank="elder", major=1, real_dice=12)
    assert "1d8+1d4 can show 2 to 12" in cast.gm.refused("test", **test, rank="Raw", real_dice=13)
    assert "Use Green, Keen, Old Hand" in cast.gm.refused("test", **test, rank="Expert")
    assert "1d8+1d4 +5 needs 13" in text(cast.gm.read("search", q="jane footpad old hand"))


def test_notches_go_as_far_as_the_campaigns_top(cast):
    sailor = cast.skill("Sailor")
    assert "0 to 18" in cast.gm.refused("set_track", cast.jane, sailor, notches=19, tallies=0)
    cast.gm.do("set_track", cast.jane, sailor, notches=17, tallies=17)
    assert "18 notches in Sailor, and is now Legend" in cast.gm.do("tally", cast.jane, skill=sailor)
    assert "it is at the top" in cast.gm.do("tally", cast.jane, skill=sailor)


def test_the_ranks_are_not_undone_from_under_someone_past_the_old_top(cast):
    change = cast.last_event
    cast.gm.do("set_track", cast.jane, cast.skill("Sailor"), notches=16, tallies=0)
    assert "more notches than the last rank" in cast.gm.refused("undo", change.number)


def test_a_creature_is_imported_and_spawned_by_the_campaigns_ranks(cast):
    header = "name,rank,health,damage\n"
    with pytest.raises(RuleError, match="“Sage” is not a rank"):
        load(cast, "creatures", header + "Kraken,Sage,9,4\n")
    load(cast, "creatures", header + "Kraken,old hand,9,4\n")
    kraken = cast.named(CreatureKind, "Kraken")
    cast.gm.do("spawn", kraken, count=1)
    assert (kraken.rank, cast.progress("Kraken", "Combatant (Strength)")) == (2, (4, 0))
    listed = visit(cast.gm, admin_site.url(CreatureKind, "changelist") + "?rank__exact=2").html
    assert "Kraken" in listed
    assert "Wolf" not in listed


def test_the_campaign_file_carries_the_ranks_and_what_was_rolled_under_them(cast):
    sailor = cast.skill("Sailor")
    cast.gm.do("set_track", cast.jane, sailor, notches=17, tallies=17)
    cast.gm.do("tally", cast.jane, skill=sailor)
    cast.gm.do("opposed_test", who=cast.jane, skill=sailor, opponent=cast.mercedes, opposing_skill=sailor, how="call")
    cast.gm.do("answer", cast.jane, cast.all(Call).get(character=cast.jane), real_dice=23)
    document = export(cast.campaign)

    copy = import_campaign(cast.user, reading.read(document)).campaign
    assert HouseRules.objects.get(campaign=copy).house.ladder == CHANGED
    assert Call.objects.get(campaign=copy).rival_dice == 23
    assert Line.objects.get(campaign=copy, kind="insight").insight.rank.label == "Legend"

    for ranks, reason in (([], "more than the last rank's 15"), (CHANGED.as_json()[::-1], "“ranks” is wrong")):
        edited = json.loads(document)
        edited["tables"]["campaigns.houserules"][0]["ranks"] = ranks
        with pytest.raises(RuleError, match=reason):
            reading.read(json.dumps(edited).encode())
