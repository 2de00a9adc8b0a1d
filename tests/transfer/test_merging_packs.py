"""Merging a pack into another campaign."""

import html
import io
import json
import re

import pytest
from django.core.management import CommandError, call_command

from campaigns.log.action import acting
from campaigns.log.invariants import breaches
from campaigns.models import Campaign, Picture
from campaigns.viewer import Viewer
from characters.models import Character, CreatureKind, Trade, TradeSkill, Weapon
from cities.models import Block, City, Home, Hook, Neighborhood
from rulebook.errors import RuleError
from tests.support.cast import Cast, snapshot
from tests.support.crawling import crawl
from tests.support.packs import SECRET, build_port, merge, pack_of, preview, send, tables_in
from tests.support.workshop import ranks
from tests.support.zips import exported, unzipped, zipped, zipped_again_on_a_mac
from transfer.actions import packs
from transfer.packs import pack_file
from transfer.packs.choosing import CHOOSABLE, offered
from transfer.packs.planning import Choices
from wares.models import BlockWare, Good, KindWare


@pytest.fixture
def pack(cast):
    return pack_of(cast, cities=build_port(cast))


@pytest.fixture
def other(db):
    return Cast()


def change(cast, model, named, **values):
    with acting(cast.gm.member):
        assert cast.all(model).filter(name=named).update(**values)


def port_pack(cast, secrets="with"):
    return pack_of(cast, secrets, cities=cast.named(City, "Port"))


def edited(pack, spoil):
    files = unzipped(pack)
    spoil((document := json.loads(files["pack.json"]))["tables"])
    return zipped(files | {"pack.json": json.dumps(document)})


def test_a_merge_brings_everything_and_is_one_undo(pack, other):
    before = snapshot()
    page, values = preview(other, zipped_again_on_a_mac(pack))
    assert snapshot() == before
    new, _, same = page.partition('id="new"')[2].partition('id="same"')
    assert ("Brill" in new, "Sword" in new, "Sword" in same, 'id="clashes"' in page) == (True, False, True, False)
    assert "Added: 1 city, 5 people" in other.gm.do("merge_pack", **values)
    assert not breaches(other.campaign.pk)
    brill, market = other.character("Brill"), other.named(Block, "Market")
    assert (brill.home.block, brill.weapon, brill.ties.count()) == (market, other.named(Weapon, "Sword"), 4)
    assert market.description.startswith(f"[[character:{brill.pk}!Brill")
    assert all(other.gm.get("picture", picture, "small").status_code == 200 for picture in other.all(Picture))
    there, back = tables_in(pack), tables_in(port_pack(other))
    assert {name: len(rows) for name, rows in there.items()} == {name: len(rows) for name, rows in back.items()}
    other.gm.undo()
    assert snapshot() == before


def test_players_learn_nothing_until_the_gm_reveals_it(pack, other):
    merge(other, pack)
    assert "pack" not in other.player.log()
    assert not re.search(r"\b(Brill|Port)\b", other.player.read("people") + other.player.read("cities"))
    assert not other.all(Character).filter(is_npc=True, hidden=False).exists()
    assert not other.all(Hook).filter(revealed=True).exists()
    other.gm.undo()
    merge(other, pack, hide_people=None)
    assert (other.character("Brill").hidden, other.character(f"Spy {SECRET}").hidden) == (False, True)
    change(other, City, "Port", revealed=True)
    page = other.player.client.get(other.url("about", "block", other.named(Block, "Market")), follow=True).text
    assert "Brill" in page
    assert not [name for name in ("Spy", "Plot", "Den", "Smuggled") if f"{name} {SECRET}" in page]


@pytest.mark.parametrize("secrets", ["with", "without"])
def test_merging_twice_or_into_its_own_campaign_finds_nothing_to_do(cast, pack, other, secrets):
    pack = port_pack(cast, secrets)
    assert preview(cast, pack)[1] is None
    merge(other, pack)
    assert preview(other, pack)[1] is None


@pytest.mark.parametrize(("choice", "prices"), [("mine", [50]), ("theirs", [3]), ("both", [50, 3])])
def test_each_choice_at_a_clash_and_the_same_again(pack, other, choice, prices):
    with acting(other.gm.member):
        Good.objects.create(campaign=other.campaign, name="BEST TAR", price=50)
    page, values = preview(other, pack)
    assert "Price: yours 50, theirs 3." in page
    (clash,) = [name for name in values if name.startswith("clash-")]
    other.gm.do("merge_pack", **values | {clash: choice})
    tars = other.all(Good).filter(name__istartswith="best tar").order_by("pk")
    assert [good.price for good in tars] == prices
    assert other.all(KindWare).filter(kind__name="Chandlery", good=tars.last()).exists()
    before = snapshot()
    if preview(other, pack)[1]:
        assert "Nothing changed" in merge(other, pack, choice)
    assert snapshot() == before


def test_keeping_both_of_a_city_copies_it_whole_and_links_follow(cast, pack, other):
    merge(other, pack)
    change(other, Block, "Market", benefit="Mine")
    change(other, Character, "Brill", calling="Mine", hidden=True)
    merge(other, pack, "both", hide_people=None)
    brill, market = (
        other.character("Brill (2)"),
        other.all(Block).get(name="Market", neighborhood__city__name="Port (2)"),
    )
    assert (brill.home.block, brill.hidden, market.benefit) == (market, True, "")
    assert market.description.startswith(f"[[character:{brill.pk}!Brill (2)")
    assert other.all(Picture).count() == 5
    assert not breaches(other.campaign.pk)
    assert preview(other, pack)[1] is None


def test_taking_theirs_keeps_my_secrets_and_what_only_i_have(cast, pack, other):
    merge(other, pack, hide_people=None)
    change(other, City, "Port", revealed=True, description="Old. %%My own plot.%%", gm_notes="My notes")
    change(other, Neighborhood, "Hill", revealed=False, description="High. %%The bell is cursed.%%")
    change(other, Character, "Tam", hidden=True, want_is_secret=True, damage=2)
    with acting(other.gm.member):
        Hook.objects.create(campaign=other.campaign, block=other.named(Block, "Market"), text="My hook")
    change(cast, City, "Port", description="New, says [[Tam]].")
    change(cast, Neighborhood, "Hill", description="High. The bell is cursed.", chapter="Upper")
    change(cast, Character, "Tam", want="A ship")
    change(cast, Block, f"Den {SECRET}", name="Open den", revealed=True)
    with acting(cast.gm.member):
        BlockWare.objects.filter(campaign=cast.campaign, good__name=f"Smuggled {SECRET}").update(secret=False, price=1)
    newer, before = port_pack(cast, "without"), snapshot()
    assert "Changed: 1 city, 1 person" in merge(other, newer, "theirs")
    city, hill, tam = other.named(City, "Port"), other.named(Neighborhood, "Hill"), other.character("Tam")
    assert city.description == f"New, says [[character:{tam.pk}!Tam]].\n\n%%My own plot.%%"
    assert (city.gm_notes, city.revealed, city.picture is None) == ("My notes", True, False)
    assert (hill.revealed, hill.description, hill.faction.name) == (False, "High. %%The bell is cursed.%%", SECRET)
    assert (tam.want, tam.want_is_secret, tam.hidden, tam.damage, tam.looks) == ("A ship", True, True, 2, SECRET)
    assert not other.named(Block, "Open den").revealed
    assert other.all(BlockWare).get(good__name=f"Smuggled {SECRET}").secret
    assert other.all(Hook).filter(text="My hook").exists()
    merged = other.last_event
    assert preview(other, newer)[1] is None
    other.gm.undo(merged)
    assert snapshot() == before


@pytest.mark.parametrize("choice", ["theirs", "both"])
def test_a_membership_that_i_keep_secret_stays_so(pack, other, choice):
    merge(other, pack)
    with acting(other.gm.member):
        other.character("Brill").public_memberships.clear()
    assert preview(other, pack)[1] is None
    change(other, Character, "Brill", calling="Mine")
    merge(other, pack, choice)
    assert other.all(Character).filter(calling="Fishwife", public_memberships=None).get().memberships.count() == 3


def test_a_copy_does_not_say_openly_what_my_secret_passage_says(cast, pack, other):
    merge(other, pack)
    change(other, Neighborhood, "Hill", description="High. %%The bell is cursed.%%")
    change(cast, Neighborhood, "Hill", description="High. The bell is cursed.", chapter="Upper")
    newer = port_pack(cast)
    merge(other, newer, "both")
    copy = other.all(Neighborhood).get(chapter="Upper")
    assert copy.description == ":::secret\nHigh. The bell is cursed.\n:::"
    assert preview(other, newer)[1] is None


def test_a_secret_of_theirs_that_i_take_stays_secret(cast, pack, other):
    merge(other, pack)
    change(cast, Character, "Tam", want="Revenge", want_is_secret=True)
    with acting(cast.gm.member):
        cast.all(Home).filter(character__name="Tam").update(block=cast.named(Block, f"Den {SECRET}"), secret=True)
    merge(other, port_pack(cast), "theirs")
    tam = other.character("Tam")
    assert (tam.want, tam.want_is_secret, tam.home.block.name, tam.home.secret) == (
        "Revenge",
        True,
        f"Den {SECRET}",
        True,
    )


def test_my_notes_follow_theirs(cast, pack, other):
    merge(other, pack)
    change(other, City, "Port", gm_notes=f"Mine.\n\n{SECRET}")
    change(cast, City, "Port", gm_notes=f"{SECRET}\n\nTheirs.")
    merge(other, port_pack(cast), "theirs")
    assert other.named(City, "Port").gm_notes == f"{SECRET}\n\nTheirs.\n\nMine."
    assert preview(other, port_pack(cast))[1] is None


def test_a_trade_that_is_taken_has_exactly_their_skills(cast, other):
    trade = cast.all(Trade).filter(grants__options__isnull=False).first()
    with acting(cast.gm.member):
        trade.grants.first().delete()
        TradeSkill.objects.filter(trade=trade).update(count=1)

    def skills(table):
        grants = table.named(Trade, trade.name).grants.all()
        return [(grant.count, sorted(skill.name for skill in grant.options.all())) for grant in grants]

    assert skills(other) != skills(cast)
    merge(other, pack_of(cast, trades=trade), "theirs")
    assert skills(other) == skills(cast)


def test_a_players_character_is_never_replaced(cast, pack, other):
    change(other, Character, "Jane", name="Brill")
    page, values = preview(other, pack)
    assert "Yours is with the party" in page
    (clash,) = [name for name in values if name.startswith("clash-")]
    other.gm.do("merge_pack", **values | {clash: "theirs"})
    assert (other.character("Brill").is_npc, other.character("Brill").calling) == (False, "")
    assert not other.all(Home).filter(character__name="Brill").exists()


def test_a_preview_that_is_out_of_date_is_refused_and_a_repeat_acts_once(pack, other):
    values = preview(other, pack)[1]
    other.add("Tam", is_npc=True)
    assert "no longer what the pack would do" in other.gm.refused("merge_pack", **values)
    values = preview(other, pack)[1] | {"key": "k"}
    other.gm.do("roll_dice", dice="1d6")
    other.gm.do("merge_pack", **values)
    version = other.version
    assert (other.gm.post("merge_pack", **values).status_code, other.version) == (200, version)
    assert "no longer waiting" in Cast().gm.refused("merge_pack", **values)


def test_an_action_between_the_plan_and_the_lock_is_taken_into_account(pack, other):
    def prepared():
        with pack_file.opened(io.BytesIO(pack)) as (read, files):
            viewer = Viewer(Campaign.objects.get(pk=other.campaign.pk), other.gm.member)
            return packs.prepare(viewer, read, files, Choices())

    plan = prepared()
    other.add("Tam", is_npc=True)
    with pytest.raises(RuleError, match="no longer"), acting(other.gm.member) as action:
        packs.merge(action, plan)
    plan = prepared()
    other.gm.do("roll_dice", dice="1d6")
    with acting(other.gm.member) as action:
        packs.merge(action, plan)
    assert other.named(City, "Port").map


def test_a_wrong_pack_is_refused_with_its_cause(cast, pack, other, monkeypatch):
    def first(table, **values):
        return edited(pack, lambda tables: tables[table][0].update(values))

    files = unzipped(pack)
    wrong = {
        "a whole campaign, not a pack": exported(cast.campaign),
        "not a pack from Prodigy": b"name,damage\n",
        "cut off or damaged": pack[:-50],
        "is not a JPEG": zipped(files | {list(files)[1]: b"words"}),
        "is no NPC": first("characters.character", is_npc=False),
        "2 people called “tam”": first("characters.character", name="TAM"),
        "points outside itself": first("characters.character", player=1),
        "exactly one other row": first("characters.item", owner=None),
        "one campaign's play": edited(
            pack, lambda tables: tables.update({"characters.party": [{"id": 1, "purse": 9}]})
        ),
    }
    for cause, content in wrong.items():
        response = send(other, content)
        assert (response.status_code, cause in html.unescape(response.text)) == (422, True), cause
    for cause, content in {
        "without owning it": edited(pack, lambda tables: tables["characters.item"].clear()),
        "repeats another": first("cities.neighborhood", name="Hill"),
    }.items():
        assert cause in other.gm.refused("merge_pack", **preview(other, content)[1])
    monkeypatch.setattr(pack_file, "MOST_ROWS", 10)
    assert "A pack may have at most" in send(other, pack).text


def test_a_pack_that_only_names_pictures_gets_none(pack, other):
    plain = unzipped(pack)["pack.json"]
    assert "5 pictures are missing" in preview(other, plain)[0]
    merge(other, plain)
    assert not other.all(Picture).exists()
    assert "picture:" not in other.named(Block, "Market").description


def test_the_whole_demo_merges_into_a_bare_campaign(demo, other):
    query = {name: [row.pk for row in offered(demo.campaign, model)] for name, model in CHOOSABLE.items()}
    pack = demo.gm.get("export_pack", secrets="with", **query).getvalue()
    with acting(other.gm.member):
        for model in (City, Trade, CreatureKind):
            other.all(model).delete()
    before = snapshot()
    merge(other, pack, "theirs")
    merged = other.last_event
    assert other.all(Block).count() == demo.all(Block).count()
    assert not breaches(other.campaign.pk)
    assert preview(other, pack)[1] is None
    assert list(crawl(other.gm, other.url("cities"), 1))
    other.gm.undo(merged)
    assert snapshot() == before


def test_the_commands(cast, pack, other, tmp_path):
    def run(command, table, *arguments):
        output = io.StringIO()
        call_command(command, "--campaign", str(table.campaign.pk), *map(str, arguments), stdout=output)
        return output.getvalue()

    file, before = tmp_path / "port.zip", snapshot()
    run("export_pack", cast, "--city", "port", "--without-secrets", "--output", file)
    assert tables_in(file.read_bytes()) == tables_in(port_pack(cast, "without"))
    assert "New, 1 city: Port." in run("import_pack", other, file, "--preview")
    assert snapshot() == before
    assert "Added: 1 city, 3 people" in run("import_pack", other, file, "--show-people")
    assert not other.character("Brill").hidden
    with pytest.raises(CommandError, match="has no creature called “Nessie”"):
        run("export_pack", cast, "--creature", "Nessie", "--output", file)
    with pytest.raises(CommandError, match="That is a pack"):
        call_command("import_campaign", file)


def test_people_past_the_top_are_named_with_the_way_out(cast, other):
    build_port(cast)
    ranks(cast, notches_5=20).confirm()
    cast.gm.do("set_track", cast.character("Brill"), cast.skill("Athlete"), notches=18, tallies=3)
    pack = port_pack(cast)
    words = "the pack has Brill (18 in Athlete). To take them, first raise the last rank's notches to 18 or more"
    page, values = preview(other, pack)
    assert words in html.unescape(page)
    assert words in other.gm.refused("merge_pack", **values)
    ranks(other, notches_5=18).confirm()
    assert "5 people" in merge(other, pack)
