"""No name, letter or refusal tells players of someone hidden."""

from characters.models import Character, CreatureKind
from tests.support.building import edited, fill_builder
from tests.support.fighting import Battle


def npcs(cast):
    return list(cast.all(Character).filter(is_npc=True).order_by("pk"))


def spawn_griffon(cast, **values):
    cast.gm.do("spawn", cast.named(CreatureKind, "Griffon"), **{"count": 1, **values})
    return npcs(cast)[-1]


def draft(cast, someone, name):
    told = someone.do("build", **fill_builder(someone, name, ("Priest", [])))
    assert told.startswith(f"{name}, Priest, waits")
    return cast.all(Character).latest("pk")


def test_a_second_griffon_is_plain_griffon_to_the_players(cast):
    spawn_griffon(cast)
    second = spawn_griffon(cast)
    assert second.public_name == "Griffon"
    cast.gm.do("reveal", second)
    assert cast.player.log().endswith("The party now knows Griffon.")
    lurker, second = npcs(cast)
    assert (second.name, lurker.public_name) == ("Griffon", "Griffon")
    assert lurker.name != "Griffon"


def test_a_namesake_of_someone_known_keeps_its_letter(cast):
    cast.gm.do("reveal", spawn_griffon(cast))
    second = spawn_griffon(cast)
    cast.gm.do("reveal", second)
    assert [npc.name for npc in npcs(cast)] == ["Griffon", second.name]


def test_one_of_two_that_were_spawned_together_has_no_letter_alone(cast):
    Battle(cast, [cast.mercedes], [spawn_griffon(cast, count=2)])
    assert npcs(cast)[-1].public_name == "Griffon"


def test_two_in_sight_go_by_the_gms_letters_and_keep_them(cast):
    spawn_griffon(cast, count=2)
    names = [griffon.name for griffon in npcs(cast)]
    Battle(cast, [cast.mercedes], npcs(cast))
    cast.gm.do("reveal", npcs(cast)[0])
    assert [griffon.public_name for griffon in npcs(cast)] == names


def test_a_known_npc_may_take_a_hidden_ones_name(cast):
    cast.add("Judge Orsolya", is_npc=True, hidden=True)
    clerk = cast.add("Clerk", is_npc=True)
    cast.gm.do("save_character", clerk, **edited(cast, clerk, name="Judge Orsolya"))
    assert npcs(cast)[1].name == "Judge Orsolya"


def test_a_discarded_draft_leaves_a_hidden_npc_its_name(cast):
    judge = cast.add("Judge Orsolya", is_npc=True, hidden=True)
    cast.player.do("delete_character", draft(cast, cast.player, "Judge Orsolya"))
    assert cast.character("Judge Orsolya") == judge


def test_a_hidden_npc_makes_way_when_the_draft_is_approved(cast):
    cast.add("Judge Orsolya", is_npc=True, hidden=True)
    built = draft(cast, cast.player, "Judge Orsolya")
    assert "The NPC Judge Orsolya is now Judge Orsolya " in cast.gm.do("approve", built)
    assert cast.character("Judge Orsolya") == built
    assert "NPC" not in cast.player.log()


def test_a_draft_tells_nothing_of_another_players_draft(cast):
    first, second = draft(cast, cast.player, "Tam"), draft(cast, cast.other, "Tam")
    cast.gm.do("approve", first)
    assert "already a Tam" in cast.gm.refused("approve", second)


def test_the_gm_makes_a_kind_of_creature_known(cast):
    griffon = cast.named(CreatureKind, "Griffon")
    assert "Make known: Griffon" in cast.gm.read("bestiary")
    assert cast.player.post("make_kind_known", griffon).status_code == 403
    cast.gm.do("make_kind_known", griffon)
    assert cast.named(CreatureKind, "Griffon").known
    assert "knows of a kind of creature: Griffon" in cast.player.log()
    assert "already known" in cast.gm.refused("make_kind_known", griffon)
    cast.gm.do("make_kind_known", griffon, hide=1)
    assert not cast.named(CreatureKind, "Griffon").known
