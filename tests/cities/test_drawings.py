import pytest
from django.contrib.staticfiles import finders

from cities import drawings
from cities.models import BlockKind


def test_every_drawing_that_can_be_picked_is_a_file():
    names = {*drawings.BY_WORD, *drawings.BY_USE.values(), "city", "road", "wilds"}
    assert [name for name in names if not finders.find(f"art/{name}.svg")] == []


def test_no_kind_in_the_starter_world_falls_back_on_the_city(cast):
    assert [kind.name for kind in cast.all(BlockKind) if kind.drawing == "city"] == []


@pytest.mark.parametrize(
    ("kind", "drawing"),
    [
        (BlockKind(name="Fish Docks", shops=True), "harbour"),
        (BlockKind(name="Spinners' hall", shops=True), "market"),
        (BlockKind(name="Gaol"), "city"),
    ],
)
def test_a_new_kind_is_drawn_by_its_name_or_else_by_its_use(kind, drawing):
    assert kind.drawing == drawing
