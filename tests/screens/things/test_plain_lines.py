"""A short line reaches players as it is typed, so the markup of a long text is refused there."""

import pytest

from campaigns.log.action import acting
from characters.models import Character, Faction
from cities.models import Block, Neighborhood

MARKED = "Tall %%a wig%%"


@pytest.mark.parametrize("line", [MARKED, "Tall <!-- a wig", "Like [[Captain Vesk]]"])
def test_a_persons_lines_refuse_it(cast, line):
    tam = cast.add("Tam", is_npc=True)
    for column in ("name", "alias", "calling", "looks", "want"):
        assert "plain text" in cast.gm.refused("save_detail", tam, column, line=line)
    assert "plain text" in cast.gm.refused("add_tie", tam, words=line, other=cast.jane.pk)


def test_a_stored_line_is_no_fault(cast):
    tam = cast.add("Tam", is_npc=True)
    with acting(cast.gm.member):
        cast.all(Character).filter(pk=tam.pk).update(looks=MARKED)
    assert "plain text" not in cast.gm.post("save_detail", tam, "looks", line=MARKED).text


def test_things_and_places_refuse_it_but_for_the_released_form(demo):
    block, place = demo.all(Block).first(), demo.all(Neighborhood).first()
    assert "plain text" in demo.gm.refused("rename_thing", "faction", demo.all(Faction).first(), name=MARKED)
    assert "plain text" in demo.gm.refused("change_block", block, benefit=MARKED)
    from_the_page = {"name": place.name, "initial-name": place.name}
    assert "plain text" in demo.gm.refused("change_neighborhood", place, safe_passage=MARKED, **from_the_page)
    demo.gm.do("change_neighborhood", place, safe_passage=MARKED)
    assert demo.all(Neighborhood).get(pk=place.pk).safe_passage == MARKED
    unchanged = {"safe_passage": MARKED, "initial-safe_passage": MARKED}
    demo.gm.do("change_neighborhood", place, chapter="Upper", **unchanged, **from_the_page)
    assert demo.all(Neighborhood).get(pk=place.pk).chapter == "Upper"
