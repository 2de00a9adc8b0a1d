"""What players see of creatures, factions, herbs and items."""

import pytest

from campaigns.log.action import acting
from characters.models import CreatureKind, Faction, Weapon
from cities.models import Block, Neighborhood
from herblore.models import Herb
from journal.queries.name_index import LINKED
from tests.support.crawling import text
from wares.models import BlockWare, Good


def made(cast, kind, name):
    cast.gm.do("new_thing", kind=kind, name=name)
    return cast.named(LINKED[kind], name)


def join(cast, character, faction):
    with acting(cast.gm.member):
        character.memberships.add(faction)


def herbalist(cast):
    """Gives the player a Chemist who is a Thaumaturge of the faith that teaches herb lore. Returns that faith."""
    faith = cast.all(Faction).get(teaches_herbs=True)
    sage = cast.add("Sage", {"Chemist": 1, "Thaumaturge": 1}, player=cast.player.member)
    join(cast, sage, faith)
    with acting(cast.gm.member):
        sage.tracks.filter(skill__name="Thaumaturge").update(labels=faith.name)
    return faith


@pytest.mark.parametrize(("kind", "listing"), [("creature", "creatures"), ("faction", "factions"), ("good", "items")])
def test_a_new_thing_is_hidden_until_it_is_revealed(cast, kind, listing):
    row = made(cast, kind, "Zzyzx")

    def is_known():
        is_listed = "Zzyzx" in cast.player.read(listing)
        assert (cast.player.get("about", kind, row).status_code == 200) == is_listed
        return is_listed

    assert not is_known()
    assert "Zzyzx" not in cast.player.log()
    assert "Hidden from players" in cast.gm.read("about", kind, row)
    cast.gm.do("reveal_thing", kind, row)
    assert is_known()
    assert "Zzyzx" in cast.player.log()
    assert "already known" in cast.gm.refused("reveal_thing", kind, row)
    cast.gm.do("reveal_thing", kind, row, hide=1)
    assert not is_known()


def test_players_read_a_creatures_lore_and_none_of_its_figures(cast):
    kind = cast.all(CreatureKind).first()
    with acting(cast.gm.member):
        secrets = {"description": "zzhow", "gm_notes": "zznotes", "attack": "zzbite"}
        cast.all(CreatureKind).update(known=True, lore="It howls. %%zzlie%%", **secrets)
    for page in (cast.player.read("about", "creature", kind), cast.player.read("creatures")):
        assert "It howls." in page
        assert "zz" not in text(page)
    assert all(secret in cast.gm.read("about", "creature", kind) for secret in ("zzlie", *secrets.values()))


def test_a_hidden_effect_is_for_those_with_herb_lore_until_it_is_revealed(cast):
    herbalist(cast)
    herb = made(cast, "herb", "Marsh Wort")
    cast.gm.do("add_thing_detail", "effect", herb, name="zzvisions", hide=1)
    assert "zzvisions" in cast.player.read("about", "herb", herb)
    assert "zzvisions" not in cast.other.read("about", "herb", herb) + cast.other.read("herbal") + cast.other.log()
    cast.gm.do("reveal_effect", herb.effects.get())
    assert "zzvisions" in cast.other.read("about", "herb", herb)
    assert "The party now knows an effect of Marsh Wort: zzvisions." in cast.other.log()


def test_herb_lore_outlasts_the_renaming_of_its_faith(cast):
    faith = herbalist(cast)
    effect = cast.all(Herb).filter(effects__hidden=True).first().effects.filter(hidden=True).first()
    cast.gm.do("rename_thing", "faction", faith, name=r"The Green \1 Way")
    assert f"{effect.name} (secret" in cast.player.read("about", "herb", effect.herb)


def test_miracles_are_for_the_faiths_thaumaturges(cast):
    faith = herbalist(cast)
    join(cast, cast.jane, faith)
    cast.gm.do("add_thing_detail", "miracle", faith, name="zzcalm")
    assert "zzcalm" in cast.player.read("about", "faction", faith)
    assert "zzcalm" not in cast.other.read("about", "faction", faith)


def test_players_see_the_ground_that_they_know_a_faction_to_hold(demo):
    guild = made(demo, "faction", "The Rope Guild")
    join(demo, demo.mercedes, guild)
    known = demo.all(Neighborhood).filter(revealed=True, city__revealed=True).first()
    with acting(demo.gm.member):
        Neighborhood.objects.create(campaign=demo.campaign, city=known.city, name="zzhidden", faction=guild)
        demo.all(Neighborhood).filter(pk=known.pk).update(faction=guild)
    demo.gm.do("anger_faction", guild)
    assert "Rope Guild" not in demo.other.log()
    while_secret = demo.player.read("about", "faction", guild)
    assert f"neighborhood={known.pk}" not in while_secret
    assert "Hostile" not in while_secret

    demo.gm.do("reveal_thing", "faction", guild)
    page = demo.other.read("about", "faction", guild)
    assert f"neighborhood={known.pk}" in page
    assert "Hostile" in page
    assert "zzhidden" not in page
    assert "zzhidden" in demo.gm.read("about", "faction", guild)
    demo.gm.do("anger_faction", guild, peace=1)
    assert demo.other.log().endswith("The party has made peace with The Rope Guild.")


def test_a_player_learns_only_what_their_own_characters_carry(cast):
    sword = cast.named(Weapon, "Sword")
    cast.add("zzspy", weapon="Sword", is_npc=True, hidden=True)
    assert "Carried by" in cast.player.read("about", "weapon", sword)
    assert "zzspy" not in cast.player.read("about", "weapon", sword)
    assert "Mercedes" not in cast.other.read("about", "weapon", sword)
    public_side, _, secret_side = cast.gm.read("about", "weapon", sword).partition('id="secrets"')
    assert ("Mercedes" in public_side, "zzspy" in public_side, "zzspy" in secret_side) == (True, False, True)


def test_a_goods_page_says_where_it_is_sold_and_who_has_bought_it(demo):
    lamp = made(demo, "good", "Moon Lamp")
    demo.gm.do("reveal_thing", "good", lamp)
    market, den = demo.all(Block).filter(revealed=True, neighborhood__revealed=True, neighborhood__city__revealed=True)[
        :2
    ]
    with acting(demo.gm.member):
        BlockWare.objects.create(campaign=demo.campaign, block=market, good=lamp, price=7)
        BlockWare.objects.create(campaign=demo.campaign, block=den, good=lamp, secret=True)
        demo.mercedes.items.create(campaign=demo.campaign, name="moon lamps", quantity=3)
    page = demo.player.read("about", "good", demo.named(Good, "Moon Lamp"))
    assert demo.url("about", "block", market) in page
    assert "7b" in page
    assert "× 3" in page
    assert demo.url("about", "block", den) not in page
    assert demo.url("about", "block", den) in demo.gm.read("about", "good", lamp).partition('id="secrets"')[2]
