"""The picture under a fight's grid."""

import pytest

from campaigns.models import Picture
from combat.models import Fight
from combat.queries.backdrops import backdrop_of
from combat.queries.geometry import Box
from tests.support.fighting import Battle, foe
from tests.support.pictures import sees, sent_for_a_text, upload
from tests.support.saved_maps import prepared


def backdrop(fight):
    return backdrop_of(Fight.objects.get(pk=fight.pk))


def with_picture(cast, fight, **options):
    cast.gm.do("upload_backdrop", fight, picture=upload(**options))
    return backdrop(fight).picture_id


def test_players_get_the_picture_only_once_the_fight_starts(cast):
    fight = prepared(cast)
    picture_id = with_picture(cast, fight)
    address = f"/pictures/{picture_id}/"
    assert address in cast.gm.get("fight", fight).text
    tv = cast.tv
    assert (sees(cast.player, picture_id), sees(tv, picture_id)) == (False, False)
    cast.gm.do("start_fight", fight)
    assert (sees(cast.player, picture_id), sees(tv, picture_id)) == (True, True)
    assert address in tv.get("tv").text
    page = cast.player.get("fight", fight).text
    assert address in page
    assert "lining-up" not in page
    cast.gm.do("remove_backdrop", fight)
    assert not sees(cast.player, picture_id)
    assert address not in cast.player.get("fight", fight).text


def test_lining_up_is_one_undo(cast):
    fight = prepared(cast)
    picture_id = with_picture(cast, fight)
    assert backdrop(fight).box == Box(-432, -324, 432, 324)
    cast.gm.do("line_up_backdrop", fight, picture=picture_id, left=-100, top=5, across=10.5, down=8)
    assert backdrop(fight).box == Box(-100, 5, 278, 245)
    cast.gm.undo()
    assert backdrop(fight).box == Box(-432, -324, 432, 324)


def test_a_picture_of_the_same_shape_keeps_the_place_and_is_not_lined_up_by_a_stale_screen(cast):
    fight = prepared(cast)
    figures = {"picture": with_picture(cast, fight), "left": 0, "top": 0, "across": 10, "down": 9}
    cast.gm.do("line_up_backdrop", fight, **figures)
    with_picture(cast, fight, colour="blue", size=(80, 60))
    assert backdrop(fight).box == Box(0, 0, 360, 270)
    assert "no longer under the grid" in cast.gm.refused("line_up_backdrop", fight, **figures | {"left": 9})
    with_picture(cast, fight, size=(30, 60))
    assert backdrop(fight).box == Box(-216, -432, 216, 432)


@pytest.mark.parametrize("across", ["0", "151", "nan", "wide", ""])
def test_a_wrong_width_is_refused(cast, across):
    fight = prepared(cast)
    figures = {"picture": with_picture(cast, fight), "left": 0, "top": 0, "across": across, "down": 9}
    assert "from 1 to 150" in cast.gm.refused("line_up_backdrop", fight, **figures)


def test_only_the_gms_own_pictures_can_be_picked(cast):
    fight = prepared(cast)
    _, players = sent_for_a_text(cast.player)
    _, own = sent_for_a_text(cast.gm, "blue")
    assert "no longer there" in cast.gm.refused("pick_backdrop", fight, picture=players)
    cast.gm.do("pick_backdrop", fight, picture=own)
    assert backdrop(fight).picture_id == own


def test_a_fight_without_a_map_takes_no_picture(cast):
    battle = Battle(cast, [cast.jane], [foe(cast, "Pirate")])
    assert "has no map" in cast.gm.refused("upload_backdrop", battle, picture=upload())
    assert not cast.all(Picture).exists()
