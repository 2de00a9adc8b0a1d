import pytest
from django.urls import reverse

from campaigns.action import acting
from campaigns.admin_site import site
from campaigns.models import Calendar
from characters.models import Character, Faction, Skill, Trade, Weapon
from play.actions.founding import found
from tests.cast import Table, pks, snapshot
from tests.crawling import visit
from tests.test_people import fill_builder, notches

MODELS = sorted(site._registry, key=lambda model: model.__name__)


def url(model, view, *rows):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=pks(list(rows)))


def save(table, page, form=None, **changes):
    values = {**(form or visit(table.gm, page).form()).values, **{name: pks(value) for name, value in changes.items()}}
    return table.gm.client.post(page, values, follow=True).text


@pytest.mark.parametrize("model", MODELS)
def test_no_list_or_picker_shows_another_campaigns_rows_and_only_a_gm_gets_in(table, model):
    elsewhere = Table()
    with acting(elsewhere.gm.member):
        for other in set(MODELS) - {Calendar}:
            for row in elsewhere.all(other):
                elsewhere.all(other).filter(pk=row.pk).update(name=f"zzforeign {row.pk}")
    ours, theirs = table.all(model).first(), elsewhere.all(model).first()
    pages = [url(model, "changelist"), url(model, "changelist") + "?q=zz", url(model, "change", ours)]
    pages += [url(model, "add"), url(model, "delete", ours)] * (model is not Calendar)
    for page in pages:
        assert "zzforeign" not in visit(table.gm, page).html
        for someone in (table.player, table.stranger):
            assert {someone.client.get(page).status_code, someone.client.post(page).status_code} == {403}
    before = snapshot()
    assert "zzforeign" not in table.gm.client.get(url(model, "change", theirs), follow=True).text
    table.gm.client.post(url(model, "delete", theirs), {"post": "yes"})
    table.gm.client.post(
        url(model, "changelist"), {"action": "delete_selected", "_selected_action": theirs.pk, "post": "yes"}
    )
    assert snapshot() == before


@pytest.mark.parametrize("model", MODELS)
def test_saving_a_row_unchanged_changes_nothing(table, model):
    before = snapshot()
    assert "was changed successfully" in save(table, url(model, "change", table.all(model).first()))
    assert snapshot() == before


def test_a_gm_is_no_superuser(table):
    assert not table.user.is_superuser
    assert "/admin/auth/" not in visit(table.gm, "/admin/").html
    assert table.gm.client.get("/admin/campaigns/user/").status_code == 404


def test_an_edit_is_an_action_that_acts_once_and_can_be_undone(table):
    before, version = snapshot(), table.version
    page = url(Weapon, "change", table.named(Weapon, "Sword"))
    form = visit(table.gm, page).form()
    for _ in range(2):
        save(table, page, form, damage=5, price="2s", key="k")
    assert (table.named(Weapon, "Sword").price, table.version) == (20, version + 1)
    assert "damage 5" in table.player.read("gear")
    assert table.gm.log().endswith("Weapon “Sword” changed: damage, price.")
    table.gm.undo()
    assert snapshot() == before


def test_a_stale_form_is_refused(table):
    page = url(Faction, "change", table.named(Faction, "The Order"))
    stale = visit(table.gm, page).form()
    save(table, page, **{"miracles-0-name": "Long Vigil"})
    before = snapshot()
    assert "changed elsewhere" in save(table, page, stale, description="Monks")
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
def test_the_games_ranges_are_checked(table, changes, reason):
    before = snapshot(), table.version
    assert reason in save(table, url(Weapon, "change", table.named(Weapon, "Sword")), **changes)
    assert (snapshot(), table.version) == before


def test_a_foreign_key_into_another_campaign_is_refused(table):
    theirs = Table().skill("Combatant (Strength)")
    assert "Select a valid choice" in save(table, url(Weapon, "change", table.named(Weapon, "Sword")), skill=theirs)


def test_the_rules_keep_the_skills_that_they_need(table):
    assert "Nothing was saved" in save(table, url(Skill, "change", table.skill("Athlete")), role="")
    assert table.skill("Athlete").role == "athlete"


@pytest.mark.parametrize(
    ("model", "name", "user"),
    [(Weapon, "Sword", "Mercedes"), (Skill, "Hunter", "Conduit"), (Faction, "Adjraysh", "Druid")],
)
def test_deleting_something_in_use_says_what_uses_it(table, model, name, user):
    assert user in table.gm.client.post(url(model, "delete", table.named(model, name)), {"post": "yes"}).text
    assert table.all(model).filter(name=name).exists()


def test_deleting_from_the_list_is_one_undo(table):
    before, doomed = snapshot(), [table.named(Trade, name).pk for name in ("Thief", "Soldier")]
    table.gm.client.post(
        url(Trade, "changelist"), {"action": "delete_selected", "_selected_action": doomed, "post": "yes"}
    )
    assert table.all(Trade).count() == 12
    table.gm.undo()
    assert snapshot() == before


def test_a_gm_adds_a_trade_without_code(table):
    grant = {
        "grants-TOTAL_FORMS": 1,
        "grants-0-count": 1,
        "grants-0-options": [table.skill("Sailor"), table.skill("Hunter")],
    }
    save(table, url(Trade, "add"), name="Whaler", years=7, funds="2d4", benefit="{1d1000} scars", **grant)
    table.gm.do("build", **fill_builder(table.gm, "Tam", ("Whaler", ["Hunter"])))
    assert notches(table.named(Character, "Tam")) == {"Hunter": 1}


def test_a_form_saves_to_its_own_campaign_after_another_tab_switches(table):
    page = url(Faction, "add")
    form = visit(table.gm, page).form()
    second = found(table.user, "Second").campaign
    assert "Second: world data" in visit(table.gm, f"/admin/?campaign={second.pk}").html
    save(table, page, form, name="Lamplighters")
    assert Faction.objects.get(name="Lamplighters", campaign__members__user=table.user).campaign == table.campaign


def test_names_that_differ_only_in_an_accented_letters_case_are_one_name_on_both_databases(table):
    assert "was added" in save(table, url(Faction, "add"), name="Épée guild", kind="other")
    assert "already has one" in save(table, url(Faction, "add"), name="épée guild", kind="other")
