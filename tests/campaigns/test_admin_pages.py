"""The admin site as it is really used: refused, in two tabs, and with many rows."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.admin.deleting import MOST_LISTED
from campaigns.log.action import acting
from campaigns.models import Calendar
from characters.models import Activity, CreatureKind, Faction, Skill, Trade, Weapon
from cities.models import Block, BlockKind, City, Neighborhood, Stay, Whereabouts
from herblore.models import Herb
from rulebook.errors import RuleError
from tests.support.admin_site import MODELS, save, url
from tests.support.cast import snapshot
from tests.support.crawling import Page, visit
from tests.support.spreadsheets import load
from transfer.actions.campaigns import create_campaign

IN_ORDER = ["de Vries", "Émile", "Pirate 2", "Pirate 10", "Zed"]


def add(cast, model, **values):
    with acting(cast.gm.member):
        return model.objects.create(campaign=cast.campaign, **values)


def listed(cast, model, query=""):
    return re.findall(r'class="field-name"><a [^>]*>([^<]*)', visit(cast.gm, url(model, "changelist") + query).html)


def new_blocks(cast, form, *kinds):
    first = int(form.values["blocks-TOTAL_FORMS"][0])
    values = {"blocks-TOTAL_FORMS": first + len(kinds)}
    for number, kind in enumerate(kinds, first):
        values |= {f"blocks-{number}-name": f"New {kind}", f"blocks-{number}-kind": cast.named(BlockKind, kind)}
    return values


def test_a_wrong_connection_shows_the_form_again_with_its_new_blocks(cast):
    dockside = cast.named(Neighborhood, "Dockside")
    far = add(cast, Neighborhood, name="Far Quay", city=add(cast, City, name="Far Port"))
    page, before = url(Neighborhood, "change", dockside), snapshot()
    opened = visit(cast.gm, page)
    offered = re.findall(r'name="connections" value="(\d+)"', opened.html)
    assert set(offered) == {str(other.pk) for other in dockside.city.neighborhoods.exclude(pk=dockside.pk)}
    assert 'name="connections"' not in visit(cast.gm, url(Neighborhood, "add")).html
    typed = new_blocks(cast, opened.form(), "Inn", "Apothecary", "Hospice")
    for wrong in (far, dockside):
        html = save(cast, page, opened.form(), connections=[wrong], **typed)
        assert "connects only to others of its own city" in html
        assert snapshot() == before
    save(cast, page, Page(page, html).form())
    new = dockside.blocks.filter(name__startswith="New ")
    assert [block.name for block in new] == ["New Inn", "New Apothecary", "New Hospice"]
    assert [(block.stillroom, block.care) for block in new] == [
        (block.kind.stillroom, block.kind.care) for block in new
    ]
    assert [new[0].stillroom, new[1].stillroom, new[2].care] == [False, True, True]


def test_a_block_takes_from_its_kind_only_when_it_is_made(cast):
    place, kind = cast.named(Neighborhood, "Dockside"), cast.named(BlockKind, "Apothecary")
    save(cast, url(Block, "add"), name="Jars", neighborhood=place, kind=kind)
    assert cast.named(Block, "Jars").stillroom
    save(cast, url(Block, "change", cast.named(Block, "Jars")), stillroom="")
    assert not cast.named(Block, "Jars").stillroom


def test_a_refusal_by_the_rules_keeps_the_typing(cast):
    page, before = url(Skill, "change", cast.skill("Athlete")), (snapshot(), cast.version)
    html = save(cast, page, role="", description="Runs and swims")
    assert "the rules need a skill" in html
    assert "successfully" not in html + visit(cast.gm, page).html
    assert (snapshot(), cast.version) == before
    save(cast, page, Page(page, html).form(), role="athlete")
    assert cast.skill("Athlete").description == "Runs and swims"


def test_two_rows_of_an_inline_that_trade_names_are_refused_with_the_typing(cast):
    page = url(Neighborhood, "change", cast.named(Neighborhood, "Dockside"))
    form = visit(cast.gm, page).form()
    traded = {"blocks-0-name": form.values["blocks-1-name"], "blocks-1-name": form.values["blocks-0-name"]}
    html = save(cast, page, form, **traded)
    assert "a name that another still has" in html
    assert Page(page, html).form().values["blocks-0-name"] == traded["blocks-0-name"]


def test_a_form_that_claims_rows_which_it_lacks_is_refused_at_once(cast):
    page = url(Trade, "add")
    assert cast.gm.client.post(page, visit(cast.gm, page).form().values | {"gear-TOTAL_FORMS": 99}).status_code == 400


def test_no_edit_or_import_hides_a_place_that_the_party_relies_on(cast):
    block = cast.named(Block, "Keel Yard")
    place = block.neighborhood
    with acting(cast.gm.member):
        cast.all(City).update(revealed=True)
        cast.all(Neighborhood).update(revealed=True)
    add(cast, Whereabouts, character=cast.jane, neighborhood=place)
    stay = add(cast, Activity, character=cast.jane, kind=Activity.Kind.STAY, days=3, position=1, approved=True)
    add(cast, Stay, block=block, activity=stay)
    before = snapshot()
    for row in (block, place, place.city):
        assert "hidden from the players" in save(cast, url(type(row), "change", row), revealed="")
    with pytest.raises(RuleError, match="hidden from the players"):
        load(cast, "blocks", "city,neighborhood,name,revealed\nSaltmarket,Dockside,Keel Yard,no\n")
    assert snapshot() == before


@pytest.mark.parametrize("whole", [False, True])
def test_what_was_deleted_while_its_form_was_open_can_be_saved_again(cast, whole):
    load(cast, "herbs", "name,part,dose\nRue,leaf,1\nRue,root,2\n")
    rue = cast.named(Herb, "Rue")
    page = url(Herb, "change", rue)
    form = visit(cast.gm, page).form()
    with acting(cast.gm.member):
        (rue if whole else rue.parts.first()).delete()
    html = save(cast, page, form, description="Bitter")
    assert "elsewhere after you opened it" in html
    save(cast, url(Herb, "add") if whole else page, Page(page, html).form())
    rue = cast.named(Herb, "Rue")
    assert (rue.description, set(rue.parts.values_list("name", "dose"))) == ("Bitter", {("leaf", 1), ("root", 2)})


def test_a_tab_stays_in_its_campaign_whatever_another_does(cast):
    second, ours = create_campaign(cast.user, "Second").campaign, f"campaign={cast.campaign.pk}"

    def use_the_other_tab():
        assert "Second: world data" in visit(cast.gm, f"/admin/?campaign={second.pk}").html

    weapons = visit(cast.gm, f"{url(Weapon, 'changelist')}?{ours}")
    links = re.findall(r' href="((?:/admin/|\?)[^"]*)"', weapons.html)
    assert [link for link in links if not link.endswith(ours)] == [f"/admin/?campaign={second.pk}"]
    assert f'name="campaign" value="{cast.campaign.pk}"' in weapons.html
    use_the_other_tab()
    form = visit(cast.gm, next(link for link in links if "/weapon/add/" in link)).form()
    use_the_other_tab()
    typed = {"name": "Gaff", "damage": 2, "skill": cast.skill("Combatant (Strength)").pk}
    assert cast.gm.client.post(url(Weapon, "add"), form.values | typed)["Location"].endswith(ours)
    assert Weapon.objects.get(name="Gaff").campaign == cast.campaign


def test_a_form_whose_campaign_is_gone_saves_into_no_other(cast):
    form, before = visit(cast.gm, url(Faction, "add")).form(), snapshot()
    typed = {"name": "Lamplighters", "kind": "other", "_campaign": 999_999}
    assert cast.gm.client.post(url(Faction, "add"), form.values | typed).status_code == 404
    assert snapshot() == before


def test_lists_pickers_and_search_follow_the_alphabet(cast):
    kind = cast.named(BlockKind, "Inn")
    for name in sorted(IN_ORDER):
        place = add(cast, Neighborhood, name=name, city=add(cast, City, name=name))
        add(cast, Block, name=name, neighborhood=place, kind=kind)

    def ours(names):
        return [name for name in names if name in IN_ORDER]

    for model, query in [(City, ""), (City, "?o=1"), (Neighborhood, ""), (Neighborhood, "?o=2"), (Block, "?o=3")]:
        assert ours(listed(cast, model, query)) == IN_ORDER
    assert ours(listed(cast, Block, "?o=-1")) == IN_ORDER[::-1]
    assert ours(re.findall(r"<option[^>]*>([^<,]*)", visit(cast.gm, url(Block, "add")).html)) == IN_ORDER
    assert ours(re.findall(r"city__id__exact=[^>]*>([^<]*)", visit(cast.gm, url(Block, "changelist")).html)) == IN_ORDER
    for typed in ("emile", "ÉMILE"):
        assert listed(cast, Neighborhood, f"?q={typed}") == ["Émile"]


def test_a_kind_of_creature_can_be_made_known(cast):
    griffon = cast.named(CreatureKind, "Griffon")
    for tick in ("on", ""):
        save(cast, url(CreatureKind, "change", griffon), known=tick)
        assert ("Griffon" in listed(cast, CreatureKind, "?known__exact=1")) == bool(tick)


def test_a_delete_page_lists_what_would_go(cast):
    load(cast, "blocks", "city,neighborhood,name,kind\n" + "".join(f"Port,Quay,B{n},Inn\n" for n in range(103)))
    page = url(City, "delete", cast.named(City, "Port"))
    html = visit(cast.gm, page).html
    assert all(text in html for text in ("Quay, Port", "Blocks: 103", f"And {103 - MOST_LISTED} more"))
    cast.gm.client.post(page, {"post": "yes"})
    assert not cast.all(Neighborhood).filter(name="Quay").exists()


@pytest.mark.parametrize("model", [model for model in MODELS if model is not Calendar])
def test_no_page_runs_a_query_for_each_row(demo, model):
    """A query for each row shows as one statement sent many times, with other values."""
    rows = demo.all(model)
    largest = rows.filter(**{Trade: {"name": "Soldier"}, Skill: {"role": "combatant"}}.get(model, {})).first()
    everything = {"action": "delete_selected", "_selected_action": list(rows.values_list("pk", flat=True))}
    client = demo.gm.client
    for send in (
        lambda: client.get(url(model, "changelist")),
        lambda: client.get(url(model, "add"), follow=True),
        lambda: client.get(url(model, "change", largest)),
        lambda: client.get(url(model, "delete", largest)),
        lambda: client.post(url(model, "changelist"), everything),
    ):
        with CaptureQueriesContext(connection) as queries:
            assert send().status_code == 200
        statements = [re.sub(r"\d+", "0", query["sql"]) for query in queries]
        assert [statement[:400] for statement in set(statements) if statements.count(statement) > 2] == []
