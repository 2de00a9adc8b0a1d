from tests.support.pictures import upload


def test_a_thing_is_given_a_picture_and_undo_takes_it_back(cast):
    assert "new portrait" in cast.gm.do("set_picture", "character", cast.mercedes.pk, picture=upload())
    picture_id = cast.mercedes.picture_id
    assert cast.player.get("picture", picture_id, "small")["Content-Type"] == "image/webp"
    cast.gm.undo()
    assert cast.mercedes.picture_id is None
    assert cast.player.get("picture", picture_id, "small").status_code == 404
