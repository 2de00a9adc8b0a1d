"""A reveal that is taken back leaves nothing in what players can read."""

import pytest

from campaigns.log.action import acting
from characters.models import CreatureKind, Faction, Tie
from cities.models import Block, Home, Hook
from tests.support.undoing import rewind

SECRET = "Zzyzx"


def renamed(cast, model, **values):
    row = cast.all(model).earliest("pk")
    with acting(cast.gm.member):
        cast.all(model).filter(pk=row.pk).update(name=SECRET, **values)
    return row


def made(cast, model, **values):
    with acting(cast.gm.member):
        return model.objects.create(campaign=cast.campaign, **values)


def hook(cast):
    return "reveal_hook", made(cast, Hook, block=cast.all(Block).first(), text=SECRET)


def person(cast):
    return "reveal", cast.add(SECRET, is_npc=True, hidden=True)


def home(cast):
    block, someone = cast.all(Block).earliest("pk"), cast.add("Brill", is_npc=True)
    cast.gm.do("reveal_place", "block", block)
    renamed(cast, Block)
    made(cast, Home, character=someone, block=block, secret=True)
    return "reveal_home", someone


def want(cast):
    return "reveal_detail", cast.add("Brill", is_npc=True, want=SECRET, want_is_secret=True), "want"


def tie(cast):
    return "reveal_tie", made(cast, Tie, character=cast.jane, other=cast.mercedes, words=SECRET, secret=True)


def membership(cast):
    faction = renamed(cast, Faction, secret=False)
    with acting(cast.gm.member):
        cast.jane.memberships.add(faction)
    return "reveal_membership", cast.jane, faction


def place(cast):
    return "reveal_place", "block", renamed(cast, Block, revealed=False)


def entering(cast):
    return "enter_block", renamed(cast, Block, revealed=False)


def faction(cast):
    return "reveal_thing", "faction", renamed(cast, Faction, secret=True)


def creature(cast):
    return "reveal_thing", "creature", renamed(cast, CreatureKind, known=False)


def is_told(cast):
    shown = [cast.player.log(), cast.player.read("log"), cast.player.read("dashboard"), cast.tv.read("tv")]
    return any(SECRET in text for text in shown)


@pytest.mark.parametrize("prepare", [hook, person, home, want, tie, membership, place, entering, faction, creature])
def test_players_lose_the_lines_of_an_undone_reveal_until_it_is_redone(cast, prepare):
    cast.gm.do(*prepare(cast))
    revealing = cast.last_event
    assert SECRET in cast.player.log()
    gms_log = cast.gm.log()
    assert SECRET in cast.gm.undo()
    assert SECRET not in cast.player.log()
    assert cast.gm.log().startswith(gms_log)
    cast.gm.undo()
    assert SECRET in cast.player.log()
    cast.gm.undo(revealing)  # Not by way of the redo, which still stands.
    assert SECRET not in cast.player.log()


def test_a_rewind_takes_a_reveal_off_every_screen_and_tells_of_the_rest(cast):
    cast.gm.do(*hook(cast))
    revealing = cast.last_event
    cast.gm.do("hurt", cast.mercedes, damage=1)
    assert is_told(cast)
    rewind(cast, revealing)
    assert not is_told(cast)
    assert cast.player.log().count("Mercedes takes 1 damage") == 2
