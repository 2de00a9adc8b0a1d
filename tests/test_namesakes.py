"""No name, letter or refusal tells players of someone hidden."""

from characters.models import Character, CreatureKind
from tests.fighting import Battle
from tests.test_people import edited, fill_builder


def npcs(table):
    return list(table.all(Character).filter(is_npc=True).order_by("pk"))


def spawn_griffon(table, **values):
    table.gm.do("spawn", table.named(CreatureKind, "Griffon"), **{"count": 1, **values})
    return npcs(table)[-1]


def draft(table, someone, name):
    told = someone.do("build", **fill_builder(someone, name, ("Priest", [])))
    assert told.startswith(f"{name}, Priest, waits")
    return table.all(Character).latest("pk")


def test_a_second_griffon_is_plain_griffon_to_the_players(table):
    spawn_griffon(table)
    second = spawn_griffon(table)
    assert second.public_name == "Griffon"
    table.gm.do("reveal", second)
    assert table.player.log().endswith("The party now knows Griffon.")
    lurker, second = npcs(table)
    assert (second.name, lurker.public_name) == ("Griffon", "Griffon")
    assert lurker.name != "Griffon"


def test_a_namesake_of_someone_known_keeps_its_letter(table):
    table.gm.do("reveal", spawn_griffon(table))
    second = spawn_griffon(table)
    table.gm.do("reveal", second)
    assert [npc.name for npc in npcs(table)] == ["Griffon", second.name]


def test_one_of_two_that_were_spawned_together_has_no_letter_alone(table):
    Battle(table, [table.mercedes], [spawn_griffon(table, count=2)])
    assert npcs(table)[-1].public_name == "Griffon"


def test_two_in_sight_go_by_the_gms_letters_and_keep_them(table):
    spawn_griffon(table, count=2)
    names = [griffon.name for griffon in npcs(table)]
    Battle(table, [table.mercedes], npcs(table))
    table.gm.do("reveal", npcs(table)[0])
    assert [griffon.public_name for griffon in npcs(table)] == names


def test_a_known_npc_may_take_a_hidden_ones_name(table):
    table.add("Judge Orsolya", is_npc=True, hidden=True)
    clerk = table.add("Clerk", is_npc=True)
    table.gm.do("save_character", clerk, **edited(table, clerk, name="Judge Orsolya"))
    assert npcs(table)[1].name == "Judge Orsolya"


def test_a_discarded_draft_leaves_a_hidden_npc_its_name(table):
    judge = table.add("Judge Orsolya", is_npc=True, hidden=True)
    table.player.do("delete_character", draft(table, table.player, "Judge Orsolya"))
    assert table.character("Judge Orsolya") == judge


def test_a_hidden_npc_makes_way_when_the_draft_is_approved(table):
    table.add("Judge Orsolya", is_npc=True, hidden=True)
    built = draft(table, table.player, "Judge Orsolya")
    assert "The NPC Judge Orsolya is now Judge Orsolya " in table.gm.do("approve", built)
    assert table.character("Judge Orsolya") == built
    assert "NPC" not in table.player.log()


def test_a_draft_tells_nothing_of_another_players_draft(table):
    first, second = draft(table, table.player, "Tam"), draft(table, table.other, "Tam")
    table.gm.do("approve", first)
    assert "already a Tam" in table.gm.refused("approve", second)


def test_the_gm_makes_a_kind_of_creature_known(table):
    griffon = table.named(CreatureKind, "Griffon")
    assert "Make known: Griffon" in table.gm.read("bestiary")
    assert table.player.post("make_kind_known", griffon).status_code == 403
    table.gm.do("make_kind_known", griffon)
    assert table.named(CreatureKind, "Griffon").known
    assert "knows of a kind of creature: Griffon" in table.player.log()
    assert "already known" in table.gm.refused("make_kind_known", griffon)
    table.gm.do("make_kind_known", griffon, hide=1)
    assert not table.named(CreatureKind, "Griffon").known
