import pytest
from django.contrib.admin.models import LogEntry

from campaigns.log.action import acting
from campaigns.models import Calendar
from characters.models import Character, Faction, Skill, Trade, Weapon
from tests.support.admin_site import MODELS, save, url
from tests.support.building import fill_builder, notches
from tests.support.cast import Cast, snapshot
from tests.support.crawling import visit
from transfer.actions.campaigns import create_campaign


@pytest.mark.parametrize("model", MODELS)
def test_no_list_or_picker_shows_another_campaigns_rows_and_only_a_gm_gets_in(cast, model):
    elsewhere = Cast()
    with acting(elsewhere.gm.member):
        for other in set(MODELS) - {Calendar}:
            for row in elsewhere.all(other):
                elsewhere.all(other).filter(pk=row.pk).update(name=f"zzforeign {row.pk}")
    ours, theirs = cast.all(model).first(), elsewhere.all(model).first()
    pages = [url(model, "changelist"), url(model, "changelist") + "?q=zz", url(model, "change", ours)]
    if model is not Calendar:
        pages += [url(model, "add"), url(model, "delete", ours)]
    for page in pages:
        assert "zzforeign" not in visit(cast.gm, page).html
        for someone in (cast.player, cast.stranger):
            assert {someone.client.get(page).status_code, someone.client.post(page).status_code} == {403}
    before = snapshot()
    assert "zzforeign" not in cast.gm.client.get(url(model, "change", theirs), follow=True).text
    cast.gm.client.post(url(model, "delete", theirs), {"post": "yes"})
    cast.gm.client.post(
        url(model, "changelist"), {"action": "delete_selected", "_selected_action": theirs.pk, "post": "yes"}
    )
    assert snapshot() == before


@pytest.mark.parametrize("model", MODELS)
def test_saving_a_row_unchanged_changes_nothing(cast, model):
    before = snapshot()
    assert "was changed successfully" in save(cast, url(model, "change", cast.all(model).first()))
    assert snapshot() == before


def test_a_gm_is_no_superuser(cast):
    assert not cast.user.is_superuser
    assert "/admin/auth/" not in visit(cast.gm, "/admin/").html
    assert cast.gm.client.get("/admin/campaigns/user/").status_code == 404


def test_an_edit_is_an_action_that_acts_once_and_can_be_undone(cast):
    before, version = snapshot(), cast.version
    page = url(Weapon, "change", cast.named(Weapon, "Sword"))
    form = visit(cast.gm, page).form()
    for _ in range(2):
        save(cast, page, form, damage=5, price="2s", key="k")
    assert (cast.named(Weapon, "Sword").price, cast.version) == (20, version + 1)
    assert "damage 5" in cast.player.read("gear")
    assert cast.gm.log().endswith("Weapon “Sword” changed: damage, price.")
    cast.gm.undo()
    assert snapshot() == before


def test_every_kind_of_edit_is_told_in_the_campaigns_log_and_nowhere_else(cast):
    save(cast, url(Faction, "add"), name="Lamplighters", kind="other")
    assert cast.gm.log().endswith("Faction “Lamplighters” added.")
    lamplighters = cast.named(Faction, "Lamplighters")
    save(cast, url(Faction, "change", lamplighters))
    assert cast.gm.log().endswith("Faction “Lamplighters” saved.")
    cast.gm.client.post(url(Faction, "delete", lamplighters), {"post": "yes"})
    assert cast.gm.log().endswith("Faction “Lamplighters” deleted.")
    save(
        cast, url(Faction, "change", cast.named(Faction, "The Order")), description="Monks", **{"miracles-0-name": "X"}
    )
    assert cast.gm.log().endswith("Faction “The Order” changed: description, name.")
    assert not LogEntry.objects.exists()


def test_a_stale_form_is_refused(cast):
    page = url(Faction, "change", cast.named(Faction, "The Order"))
    stale = visit(cast.gm, page).form()
    save(cast, page, **{"miracles-0-name": "Long Vigil"})
    before = snapshot()
    assert "changed elsewhere" in save(cast, page, stale, description="Monks")
    assert snapshot() == before


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"damage": 7}, "less than or equal to 6"),
        ({"name": "spear"}, "already has one"),
        ({"range": 5}, "not both"),
        ({"price": "-1"}, "Write an amount"),
    ],
)
def test_the_games_ranges_are_checked(cast, changes, reason):
    before = snapshot(), cast.version
    assert reason in save(cast, url(Weapon, "change", cast.named(Weapon, "Sword")), **changes)
    assert (snapshot(), cast.version) == before


def test_a_foreign_key_into_another_campaign_is_refused(cast):
    theirs = Cast().skill("Combatant (Strength)")
    assert "Select a valid choice" in save(cast, url(Weapon, "change", cast.named(Weapon, "Sword")), skill=theirs)


def test_the_rules_keep_the_skills_that_they_need(cast):
    assert "Nothing was saved" in save(cast, url(Skill, "change", cast.skill("Athlete")), role="")
    assert cast.skill("Athlete").role == "athlete"


@pytest.mark.parametrize(
    ("model", "name", "user"),
    [(Weapon, "Sword", "Mercedes"), (Skill, "Hunter", "Conduit"), (Faction, "Adjraysh", "Druid")],
)
def test_deleting_something_in_use_says_what_uses_it(cast, model, name, user):
    assert user in cast.gm.client.post(url(model, "delete", cast.named(model, name)), {"post": "yes"}).text
    assert cast.all(model).filter(name=name).exists()


def test_deleting_from_the_list_is_one_undo(cast):
    before, doomed = snapshot(), [cast.named(Trade, name).pk for name in ("Thief", "Soldier")]
    cast.gm.client.post(
        url(Trade, "changelist"), {"action": "delete_selected", "_selected_action": doomed, "post": "yes"}
    )
    assert cast.all(Trade).count() == 12
    cast.gm.undo()
    assert snapshot() == before


def test_a_gm_adds_a_trade_without_code(cast):
    grant = {
        "grants-TOTAL_FORMS": 1,
        "grants-0-count": 1,
        "grants-0-options": [cast.skill("Sailor"), cast.skill("Hunter")],
    }
    save(cast, url(Trade, "add"), name="Whaler", years=7, funds="2d4", benefit="{1d1000} scars", **grant)
    cast.gm.do("build", **fill_builder(cast.gm, "Tam", ("Whaler", ["Hunter"])))
    assert notches(cast.named(Character, "Tam")) == {"Hunter": 1}


def test_a_form_saves_to_its_own_campaign_after_another_tab_switches(cast):
    page = url(Faction, "add")
    form = visit(cast.gm, page).form()
    second = create_campaign(cast.user, "Second").campaign
    assert "Second: world data" in visit(cast.gm, f"/admin/?campaign={second.pk}").html
    save(cast, page, form, name="Lamplighters")
    assert Faction.objects.get(name="Lamplighters", campaign__members__user=cast.user).campaign == cast.campaign


def test_names_that_differ_only_in_an_accented_letters_case_are_one_name_on_both_databases(cast):
    assert "was added" in save(cast, url(Faction, "add"), name="Épée guild", kind="other")
    assert "already has one" in save(cast, url(Faction, "add"), name="épée guild", kind="other")
