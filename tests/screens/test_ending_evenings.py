"""Ending the evening, "Last time", and the evenings that are past."""

import pytest

from campaigns.log import play
from campaigns.log.action import acting
from journal.models import Evening, Page
from tests.support.cast import snapshot
from tests.support.recaps import aloud, end_evening
from tests.support.taken_home import taken_home
from tests.support.writing import retype
from tests.transfer.test_campaign_file import imported
from transfer.campaign_file.writing import export

INJURY = "took an injury"


@pytest.fixture
def played(cast):
    with acting(cast.gm.member):
        Evening.objects.create(campaign=cast.campaign, plan="- [x] The ambush\n- [ ] The letter")
    cast.gm.do("hurt", cast.mercedes, damage=4)
    return cast


def has_last_time(someone):
    return 'id="last-time"' in someone.read("dashboard")


def roll(cast, times, **data):
    for _ in range(times):
        cast.gm.do("roll_dice", dice="1d6", **data)


def test_the_panel_shows_the_draft_and_what_carries_over(played):
    panel = played.gm.read("end_evening_panel")
    assert (INJURY in panel, "The letter" in panel, "The ambush" in panel) == (True, True, False)
    end_evening(played)
    assert Evening.objects.tonight(played.campaign).plan == "- [ ] The letter"


def test_a_shared_recap_is_on_every_phone_and_in_the_file_at_once(played):
    assert not has_last_time(played.player)
    end_evening(played)
    assert all(map(has_last_time, (played.gm, played.player, played.other)))
    assert INJURY in played.other.read("dashboard")
    assert INJURY in taken_home(played.other).words


def test_the_gm_is_told_that_a_recap_is_not_shared_and_shares_it_in_a_tap(played):
    recap = end_evening(played, share=None)
    for page in (played.gm.read("page", recap), played.gm.read("dashboard"), played.gm.read("evenings")):
        assert "This recap is not shared" in page
    assert not has_last_time(played.player)
    assert "Recap" not in played.player.read("evenings")
    assert played.player.post("share_recap", recap).status_code == 403
    played.gm.do("share_recap", recap)
    assert (has_last_time(played.player), "not shared" in played.gm.read("page", recap)) == (True, False)
    assert "already" in played.gm.refused("share_recap", recap)


def test_two_screens_end_one_evening(played):
    played.gm.do("end_evening", 0, share="", key="laptop")
    played.gm.do("end_evening", 0, share="", key="laptop")
    assert "ended already" in played.gm.refused("end_evening", 0, share="", key="tablet")
    assert "The evening has ended" in played.gm.read("end_evening_panel")
    assert "ended already" in played.gm.refused("end_evening", played.last_event.number, key="refreshed panel")
    assert played.all(Page).count() == Evening.objects.ended(played.campaign).count() == 1


def test_an_ending_is_undone_whole_unless_its_recap_was_written_in(played):
    before = snapshot()
    end_evening(played)
    played.gm.undo()
    assert (snapshot(), has_last_time(played.player)) == (before, False)
    recap = end_evening(played, share=None)
    ending = played.last_event
    retype(played.gm, recap, INJURY, "lost a tooth")
    assert "in the way" in played.gm.refused("undo", ending.number)


def test_each_evening_starts_where_the_last_ended(played):
    end_evening(played)
    first_ending = played.last_event
    played.gm.do("hurt", played.jane, damage=played.body("Jane").health)
    second = end_evening(played)
    assert (second.title, aloud(played, second)) == ("Recap, to 1 Frost, year 1, part 2", [f"Jane {INJURY}."])
    assert "in the way" in played.gm.refused("undo", first_ending.number)


def test_an_evening_in_which_nothing_happened_has_no_recap_until_one_is_written(played):
    end_evening(played)
    roll(played, 1)
    assert "nothing to retell" in played.gm.read("end_evening_panel")
    assert end_evening(played) is None
    assert not has_last_time(played.player)
    empty = Evening.objects.ended(played.campaign).last()
    played.gm.do("write_recap", empty)
    assert "already" in played.gm.refused("write_recap", empty)
    recap = played.all(Page).latest("pk")
    played.gm.do("save_page", recap, title="Talk", text="They only talked.", was="", audience="all")
    assert "They only talked." in played.player.read("dashboard")


def test_a_deleted_recap_is_drafted_again_from_its_own_evening(played):
    played.gm.do("delete_page", end_evening(played))
    assert not has_last_time(played.gm)
    played.gm.do("hurt", played.jane, damage=9)
    played.gm.do("write_recap", Evening.objects.ended(played.campaign).get())
    assert aloud(played, played.all(Page).get()) == [f"Mercedes {INJURY}."]


def test_an_earlier_recap_never_stands_in_for_one_that_is_not_shared(played):
    end_evening(played)
    played.gm.do("hurt", played.jane, damage=9)
    end_evening(played, share=None)
    assert not has_last_time(played.player)


def test_last_time_leaves_once_the_evening_is_under_way_in_the_open(played):
    end_evening(played)
    roll(played, play.UNDER_WAY, secret="on")
    roll(played, play.UNDER_WAY - 1)
    assert has_last_time(played.player)
    roll(played, 1)
    assert not any(map(has_last_time, (played.gm, played.player)))
    assert not has_last_time(imported(export(played.campaign)).player)


def test_putting_last_time_away_holds_for_one_phone_and_one_recap(played):
    end_evening(played)
    played.player.client.cookies[f"last-time-{played.player.member.pk}"] = played.last_event.number
    assert (has_last_time(played.player), has_last_time(played.other)) == (False, True)
    played.gm.do("hurt", played.jane, damage=9)
    end_evening(played)
    assert has_last_time(played.player)


def test_past_evenings_show_their_plans_to_the_gm_alone(played):
    end_evening(played)
    assert "Past evenings" in played.player.read("journal")
    for someone, sees_plan in ((played.gm, True), (played.player, False)):
        page = someone.read("evenings")
        assert (INJURY in page, "The ambush" in page) == (True, sees_plan)


def test_an_import_keeps_the_evenings_and_the_facts_of_the_one_under_way(played):
    end_evening(played)
    played.gm.do("hurt", played.jane, damage=played.body("Jane").health)
    copy = imported(export(played.campaign))
    assert has_last_time(copy.player)
    assert end_evening(copy).text == f"[[character:{copy.jane.pk}=Jane]] {INJURY}."


def test_a_new_party_has_no_past_evenings(played):
    end_evening(played)
    copy = imported(export(played.campaign), world_only="on")
    assert (Evening.objects.ended(copy.campaign).count(), copy.all(Page).count()) == (0, 0)
    copy.gm.do("money", amount="5b", way="receive")
    assert aloud(copy, end_evening(copy)) == ["The party gained 5b."]
