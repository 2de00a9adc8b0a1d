import pytest
from django.db import transaction

from campaigns.action import acting
from campaigns.models import Calendar
from characters.models import Activity, Injury, Party
from cities.models import Block, Neighborhood, Whereabouts
from tests.cast import snapshot
from tests.passing import contents, pass_days, pass_single_days, preview, stay


def train(table, character, skill, **values):
    table.gm.do("train", who=[character], skill=table.skill(skill), **values)
    return table.all(Activity).latest("pk")


def test_training_costs_its_fee_and_ends_on_its_day(table):
    train(table, table.mercedes, "Athlete")
    pass_days(table, 179)
    assert (table.mercedes.purse, table.progress("Mercedes", "Athlete")) == (60, (3, 0))
    pass_days(table, 1)
    assert (table.mercedes.purse, table.progress("Mercedes", "Athlete")) == (60, (4, 0))


def test_banked_tallies_are_spent_when_training_ends(table):
    for _ in range(5):
        table.gm.do("tally", table.jane, skill=table.skill("Sailor"))
    train(table, table.jane, "Sailor", fee="3b")
    pass_days(table, 180)
    assert (table.jane.purse, table.progress("Jane", "Sailor")) == (47, (3, 0))


def test_training_pauses_and_resumes_one_skill_at_a_time(table):
    first, _ = train(table, table.mercedes, "Sailor"), train(table, table.mercedes, "Hunter")
    pass_days(table, 100)
    table.gm.do("pause_activity", first)
    assert "One skill at a time" in table.gm.read("downtime")
    pass_days(table, 200)
    assert list(table.all(Activity).values_list("done", flat=True)) == [100, 0]
    table.gm.do("pause_activity", first, resume="")
    pass_days(table, 80)
    assert table.progress("Mercedes", "Sailor") == (1, 0)


def test_the_settings_for_training_and_rest_take_effect(table):
    train(table, table.jane, "Sailor")
    table.gm.do("hurt", table.mercedes, damage=4)
    stay(table, table.mercedes, "Shingle Beach", 30)
    for name, value in {"training_days": 7, "training_fee": 2, "restful_healing": 3}.items():
        table.gm.do("change_setting", name, value=value)
    pass_days(table, 7)
    assert (table.jane.purse, table.progress("Jane", "Sailor"), table.body("Mercedes").injuries) == (48, (1, 0), 0)


def test_weeks_run_side_by_side(table):
    table.gm.do("plan_other", who=[table.mercedes, table.jane], days=7, label="Mend nets")
    told = pass_days(table, None)
    assert (table.today, told.count("finishes “Mend nets”")) == (7, 2)


@pytest.mark.parametrize(("restful", "days"), [(0, 28), (5, 23), (30, 14)])
def test_injuries_heal_together_and_the_calendar_knows_when(table, restful, days):
    table.gm.do("hurt", table.mercedes, damage=9)
    if restful:
        stay(table, table.mercedes, "Shingle Beach", restful)
    assert f'heals <span class="muted">in {days} days' in table.gm.read("table")
    pass_days(table, days - 1)
    assert (table.body("Mercedes").injuries, table.body("Mercedes").health) == (2, 4)
    assert "wakes" in pass_days(table, 1)
    assert not table.all(Injury).exists()


def test_the_dead_neither_heal_nor_train(table):
    train(table, table.mercedes, "Sailor")
    table.gm.do("hurt", table.mercedes, damage=99)
    pass_days(table, 200)
    assert (table.mercedes.state, table.mercedes.purse) == ("dead", 100)


def test_entertainment_gives_tallies_of_the_chosen_descriptor_and_a_short_digest(table):
    stay(table, table.mercedes, "The Gilded Mask", 40, "mental")
    table.gm.refused("stay", who=[table.jane], days=1, at=f"{table.named(Block, 'The Gilded Mask').pk}-physical")
    before, lines = {track.skill for track in table.mercedes.track_list}, table.player.log().count(".")
    pass_days(table, 40)
    gained = [track for track in table.mercedes.track_list if track.skill not in before]
    assert len(gained) > 5
    assert all(track.skill.mental for track in gained)
    assert table.player.log().count(".") - lines == 4
    assert "Mercedes: 40 tallies; paid 4s for entry, leaving 6s." in table.player.read("downtime")
    assert "tallies" not in table.other.log()


def busy_season(table):
    table.gm.do("hurt", table.mercedes, damage=5)
    table.gm.do("travel", who=[table.jane], days=3, neighborhood=table.named(Neighborhood, "Dockside"))
    stay(table, table.mercedes, "Keel Yard", 6)
    stay(table, table.mercedes, "The Sand Ring", 150, "physical")
    stay(table, table.jane, "The Lucky Eel", 20, "social")
    train(table, table.jane, "Footpad")


def test_180_days_at_once_equal_180_single_days(table):
    busy_season(table)
    before = contents()
    with transaction.atomic():
        pass_days(table, 180, "waive")
        at_once = contents()
        transaction.set_rollback(True)
    pass_single_days(table, 180, "waive")
    assert contents() == at_once != before


def test_the_preview_changes_nothing_and_is_exactly_what_happens_and_one_undo_restores_it(table):
    busy_season(table)
    before, version = snapshot(), table.version
    shown = preview(table, 180, "waive")
    assert (snapshot(), table.version) == (before, version)
    assert table.campaign.seed not in shown.html
    table.gm.do("pass_days", **shown.form().values)
    told = [line.text.replace("'", "&#x27;") for line in table.last_event.lines.order_by("pk")][1:]
    assert len(told) > 6
    assert all(text in shown.html for text in told)
    table.gm.undo()
    assert snapshot() == before


def test_a_stale_preview_is_not_confirmed(table):
    shown = preview(table, 7)
    table.gm.do("hurt", table.mercedes, damage=4)
    assert "Something changed" in table.gm.refused("pass_days", **shown.form().values)


@pytest.mark.parametrize(
    ("answer", "purses", "days"), [("drop", (0, 500), 50), ("waive", (0, 500), 60), ("party", (0, 490), 60)]
)
def test_nobody_goes_broke_silently(table, answer, purses, days):
    table.gm.do("money", amount="500", way="receive")
    stay(table, table.jane, "The Lucky Eel", 60, "social")
    assert "Jane must pay 1b for entry" in preview(table, 60).html
    assert "Decide this first" in table.gm.refused("pass_days", days=60, version=table.version)
    assert f"{days} tallies" in pass_days(table, 60, answer)
    assert (table.jane.purse, table.all(Party).get().purse) == purses


def test_plans_wait_on_the_road_and_a_stay_in_another_city_is_asked_about(table):
    table.gm.do("travel", who=[table.jane], days=4, neighborhood=table.named(Neighborhood, "The Ford"))
    stay(table, table.jane, "Shingle Beach", 2)
    assert all(text in table.other.read("downtime") for text in ("on the road to The Ford", "It is in Saltmarket"))
    assert "Jane arrives at The Ford" in pass_days(table, None)
    assert (table.today, table.all(Activity).get().done) == (4, 0)
    pass_days(table, 2, "go")
    assert table.all(Whereabouts).get().words == "Dockside, Saltmarket"


def test_a_proposal_does_nothing_until_the_gm_approves_it(table):
    table.player.do("train", who=[table.mercedes], skill=table.skill("Sailor"), fee="0")
    table.player.refused("train", who=[table.jane], skill=table.skill("Sailor"))
    assert "Mercedes proposes “Train Sailor”" in preview(table, 1).html
    pass_days(table, 1, "wait")
    assert table.all(Activity).get().done == 0
    assert "Mercedes proposes" in table.gm.read("table")
    table.gm.do("approve_plans", table.mercedes)
    assert table.player.post("drop_activity", table.all(Activity).get()).status_code == 403
    pass_days(table, 1)
    assert table.mercedes.purse == 90


def test_more_than_a_year_is_refused_at_once(table, django_assert_max_num_queries):
    with django_assert_max_num_queries(3):
        assert "at most a year" in table.gm.read("preview", days=361)
    assert "at most a year" in table.gm.refused("pass_days", days=10**9, version=table.version)


def test_dates_hold_across_month_and_year_ends_and_an_edited_calendar(table):
    table.gm.do("hurt", table.mercedes, damage=4)
    table.gm.do("set_date", day=20, month=11, year=1)
    assert "heals by 18 Frost, year 2" in table.player.read("table")
    with acting(table.gm.member):
        table.all(Calendar).update(months=[["Wet", 200], ["Dry", 151]])
    assert "heals by 27 Wet, year 2" in table.player.read("table")
    assert "Dry has days 1 to 151" in table.gm.refused("set_date", day=152, month=1, year=1)
    assert "28 days pass. It is 27 Wet, year 2." in pass_days(table, None)


def test_the_gms_events_are_secret_or_public(table):
    table.gm.do("add_occasion", day=3, month=0, year=1, title="The fair", public="on")
    table.gm.do("add_occasion", day=2, month=0, year=1, title="The plot")
    assert "The plot" in pass_days(table, None)
    pass_days(table, None)
    seen = table.player.read("calendar") + table.player.log()
    assert (seen.count("The fair"), seen.count("The plot")) == (3, 0)


def test_a_proposal_can_be_approved_inside_the_preview(table):
    table.player.do("plan_other", who=[table.mercedes], days=5)
    assert "5 days pass" in pass_days(table, None, "approve")


def test_with_nothing_due_the_gm_is_asked_for_a_number_of_days(table):
    assert "Nothing falls due" in table.gm.read("preview")


def test_the_preview_warns_of_hostile_ground(table):
    table.gm.do("anger", table.named(Neighborhood, "Dockside"))
    stay(table, table.jane, "Keel Yard", 3)
    assert "The party now knows Dockside, in Saltmarket" in table.player.log()
    assert "Dockside is hostile ground" in preview(table, 1).html


def test_old_foes_heal_in_one_line_and_do_not_stop_the_days(table):
    for name in ("Ox", "Rat"):
        table.gm.do("hurt", table.add(name, is_npc=True), damage=4)
    pass_days(table, 1)
    table.gm.do("hurt", table.mercedes, damage=4)
    assert pass_days(table, None) == (
        "28 days pass. It is 30 Frost, year 1. One of Mercedes's injuries heals. Mercedes: 1 injury healed. "
        "Elsewhere, injuries heal for Ox and Rat."
    )
    assert (table.body("Ox").injuries, table.body("Ox").state) == (0, "up")
    assert "Ox" not in table.player.log().partition("28 days pass")[2]
