"""The GM edits creatures, factions, herbs and items on their own pages."""

from decimal import Decimal

import pytest

from characters.models import Armour, Character, CreatureKind, Faction, SpecialAbility, Weapon
from herblore.models import Effect, Herb, Part
from tests.support.cast import snapshot
from tests.support.crawling import route_of, text, visit
from wares.models import Good


def opened(cast, kind, row, route="save_figures"):
    """A form of the thing's page as it stands now. The function that is returned sends it with some changes."""
    form = visit(cast.gm, cast.url("about", kind, row)).form(route)
    return lambda expect=cast.gm.do, **changes: expect(route, kind, row, **(dict(form.values) | changes))


def test_a_save_tells_what_changed_and_is_undone(cast):
    sword, before = cast.named(Weapon, "Sword"), snapshot()
    told = opened(cast, "weapon", sword)(price="4b", damage=6)
    assert told.startswith("Weapon “Sword”: price ")
    assert told.endswith(f" → 4b, damage {sword.damage} → 6.")
    assert "damage 6" in cast.player.read("gear")
    assert "Sword”" not in cast.player.log()
    cast.gm.undo()
    assert snapshot() == before


@pytest.mark.parametrize(
    ("kind", "model", "first", "second"),
    [
        ("weapon", Weapon, {"damage": 6}, {"price": 77}),
        ("armour", Armour, {"dr": 3}, {"price": 77}),
        ("good", Good, {"bundle": 13}, {"price": 77}),
        ("creature", CreatureKind, {"health": 31, "rank": 5}, {"speed": 11, "attack": "Sting"}),
        ("faction", Faction, {"teaches_herbs": True}, {"kind": "other"}),
    ],
)
def test_two_screens_do_not_overwrite_each_other(cast, kind, model, first, second):
    row = cast.all(model).exclude(**first).exclude(**second).first()
    laptop, tablet = opened(cast, kind, row), opened(cast, kind, row)
    assert laptop(cast.gm.refused) == "Nothing was changed."
    laptop(**first)
    tablet(**second)
    assert cast.all(model).filter(pk=row.pk, **first, **second).exists()


def test_figures_are_checked_as_on_the_admin_site(cast):
    sword = opened(cast, "weapon", cast.named(Weapon, "Sword"))
    assert "a reach or a range, not both" in sword(cast.gm.refused, range=5, ammunition="Darts")
    assert "Name what a ranged weapon shoots" in sword(cast.gm.refused, reach=0, range=5)
    assert "no longer there" in sword(cast.gm.refused, skill=cast.skill("Sailor"))
    assert "Type an amount" in sword(cast.gm.refused, price="")
    creature = opened(cast, "creature", cast.all(CreatureKind).first())
    assert "must add up" in creature(cast.gm.refused, max_injuries=4, shape="1, 2")
    assert "from 1 to 200" in creature(cast.gm.refused, health=0)


def test_figures_are_checked_together_with_another_screens_change(cast):
    cast.gm.do("new_thing", kind="creature", name="Bog Hound")
    opened(cast, "creature", cast.named(CreatureKind, "Bog Hound"))(max_injuries=3)
    laptop, tablet = (opened(cast, "creature", cast.named(CreatureKind, "Bog Hound")) for _ in range(2))
    laptop(shape="1, 2")
    assert "must add up" in tablet(cast.gm.refused, max_injuries=4)


def test_an_undo_cannot_leave_figures_that_a_save_would_refuse(cast):
    sword = cast.named(Weapon, "Sword")
    opened(cast, "weapon", sword)(reach=0)
    shortened = cast.last_event
    opened(cast, "weapon", sword)(range=5, ammunition="Darts")
    assert "range 0 → 5" in cast.gm.refused("undo", shortened.number)

    cast.gm.do("new_thing", kind="creature", name="Bog Hound")
    hound = cast.named(CreatureKind, "Bog Hound")
    opened(cast, "creature", hound)(max_injuries=3)
    toughened = cast.last_event
    opened(cast, "creature", hound)(shape="1, 2")
    assert "pyramid none → 1, 2" in cast.gm.refused("undo", toughened.number)


def test_a_rename_keeps_links_and_refuses_a_name_in_use(cast):
    sword = cast.named(Weapon, "Sword")
    cast.gm.do("save_text", "character", cast.jane, "gm_notes", text="Wants a [[Sword]].", was="")
    assert "already has one" in cast.gm.refused("rename_thing", "weapon", sword, name=" BOW ")
    assert cast.gm.do("rename_thing", "weapon", sword, name="Épée") == "“Sword” is now called “Épée”."
    assert "already has one" in cast.gm.refused("rename_thing", "weapon", cast.named(Weapon, "Bow"), name="éPÉE")
    assert "Wants a Épée." in text(cast.gm.read("about", "character", cast.jane))


def test_what_is_in_use_is_not_deleted(cast):
    refusal = cast.gm.refused("delete_thing", "weapon", cast.named(Weapon, "Sword"))
    assert "“Sword” cannot be deleted while it is used by " in refusal
    assert "Mercedes" in refusal
    kind = cast.all(CreatureKind).first()
    cast.gm.do("spawn", kind, count=7)
    assert cast.gm.refused("delete_thing", "creature", kind).endswith(" and 3 more.")
    assert cast.all(Character).filter(kind=kind).count() == 7


def test_a_faction_with_members_or_a_part_in_stock_is_not_deleted(demo):
    faction = demo.all(Faction).filter(members__isnull=False).first()
    assert "cannot be deleted" in demo.gm.refused("delete_thing", "faction", faction)
    part = demo.all(Part).filter(brews__isnull=False).first()
    assert "cannot be deleted" in demo.gm.refused("delete_thing_detail", "part", part)
    assert "cannot be deleted" in demo.gm.refused("delete_thing", "herb", part.herb)


def test_a_deletion_names_what_goes_with_it_and_is_undone(cast):
    cast.gm.do("new_thing", kind="herb", name="Marsh Wort")
    herb = cast.named(Herb, "Marsh Wort")
    cast.gm.do("add_thing_detail", "part", herb, name="root", dose="0.5")
    before = snapshot()
    assert cast.gm.do("delete_thing", "herb", herb) == "Herb “Marsh Wort” is deleted, with 1 part."
    assert cast.last_event.goto == cast.url("herbal")
    assert cast.gm.get("about", "herb", herb).status_code == 404
    cast.gm.undo()
    assert snapshot() == before


def test_a_herbs_parts_and_effects(cast):
    cast.gm.do("new_thing", kind="herb", name="Marsh Wort")
    herb = cast.named(Herb, "Marsh Wort")
    cast.gm.do("add_thing_detail", "part", herb, name="root", dose="0.5")
    cast.gm.do("add_thing_detail", "effect", herb, name="healing")
    assert "already has “Root”" in cast.gm.refused("add_thing_detail", "part", herb, name="Root", dose="1")
    assert "already has “Healing”" in cast.gm.refused("add_thing_detail", "effect", herb, name="Healing", hide=1)
    for dose in ("0", "0.001", "NaN", "1e30", "much"):
        cast.gm.refused("add_thing_detail", "part", herb, name="leaves", dose=dose)

    form = next(f for f in visit(cast.gm, cast.url("about", "herb", herb)).forms if "/part/" in f.url)
    assert route_of(form.url) == "save_thing_detail"
    assert cast.gm.send(form.url, dict(form.values) | {"dose": "2"}).status_code == 200
    assert herb.parts.get().dose == Decimal(2)
    assert "2.00 oz of root" in text(cast.player.read("about", "herb", herb))
    cast.gm.do("delete_thing_detail", "effect", herb.effects.get())
    assert not cast.all(Effect).filter(herb=herb).exists()


def test_a_faiths_miracles(cast):
    faith = cast.all(Faction).filter(kind="faith").first()
    cast.gm.do("add_thing_detail", "miracle", faith, name="Calm", text="Stills a storm.")
    cast.gm.do("save_thing_detail", "miracle", cast.named(SpecialAbility, "Calm"), name="Calm", text="Stills the sea.")
    assert "Calm. Stills the sea." in text(cast.gm.read("about", "faction", faith))


def test_only_these_kinds_are_edited_here(cast):
    for route in (
        "rename_thing",
        "save_figures",
        "reveal_thing",
        "delete_thing",
        "save_thing_detail",
        "delete_thing_detail",
    ):
        assert cast.gm.post(route, "character", cast.jane, name="Joan").status_code == 404
    assert cast.gm.post("reveal_thing", "weapon", cast.named(Weapon, "Bow"), hide=1).status_code == 404
