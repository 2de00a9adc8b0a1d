"""In a crowd, every foe can be told apart and every clash's number can be seen."""

import math
from itertools import combinations

import pytest

from combat.queries import board, drawing, short_names
from combat.queries.geometry import Box, centre
from tests.support.fighting import Battle, foe, griffon


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Pirate M", "Pirate M"),
        ("Harbour watchman Q", "Harbour… Q"),
        ("Harbour watchman 12", "Harbour… 12"),
        ("Captain Aurelio Vesk", "Captain Aurelio…"),
    ],
)
def test_a_shortened_name_keeps_its_letter(name, short):
    assert short_names.shortened(name) == short


def test_only_lettered_names_go_by_their_letters():
    names = ["Elda Farcombe", "Guard Q", "Old Guard C", "Guard C"]
    assert short_names.by_letter("against Guards Q and Z", names) == "against Q and Z"
    assert short_names.by_letter("Elda Farcombe against Guard Q and Old Guard C", names) == (
        "Elda Farcombe against Q and C"
    )


def test_clashes_whose_links_cross_have_their_numbers_apart(cast):
    foes = [foe(cast, "Ox"), foe(cast, "Yak")]
    battle = Battle(cast, [cast.mercedes, cast.jane], foes, Mercedes=(-1, 0), Ox=(1, 0), Jane=(0, -1), Yak=(0, 1))
    battle.engage("Mercedes Ox", "Jane Yak")
    state = battle.state
    tokens = [board.token(state, fighter) for fighter in state.fighters.values()]
    places = [(x, y) for _, x, y in drawing.drawing(state, state.clashes(), tokens, squads=[]).badges]
    assert len(places) == 2
    for one, other in combinations(places + [(token.x, token.y) for token in tokens], 2):
        assert math.dist(one, other) > drawing.BADGE_SIZE


def test_a_large_creatures_plate_stays_over_or_under_it_and_so_in_view_with_it(cast):
    battle = Battle(cast, [cast.mercedes], [griffon(cast)], Griffon=(6, 0), Mercedes=(5, 2))
    state = battle.state
    tokens = [board.token(state, fighter) for fighter in state.fighters.values()]
    plates = drawing.drawing(state, [], tokens, squads=[]).plates
    (plate,) = [plate for plate in plates if plate.words.startswith("Griffon")]
    assert plate.box.middle[0] == centre(battle["Griffon"].hex)[0]


def test_a_label_steps_out_from_under_a_token_but_not_from_one_that_is_unseen(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Mercedes=(-4, 0), Ox=(1, 0))
    cast.gm.do("write_label", battle, q=0, r=0, text="The loose flagstones")
    state = battle.state
    tokens = [board.token(state, fighter) for fighter in state.fighters.values()]
    (sign,) = drawing.drawing(state, [], tokens, squads=[]).signs
    assert not sign.box.overlaps(Box.around(centre(battle["Ox"].hex), 30, 30))
    assert sign.drawn_at.distance(sign.label.hex) == 1

    cast.gm.do("rule_fighter", battle, battle["Ox"], hidden="on")
    assert 'data-drawn="0,0"' in cast.player.read("fight", battle)
    assert 'data-drawn="0,0"' not in cast.gm.read("fight", battle)
