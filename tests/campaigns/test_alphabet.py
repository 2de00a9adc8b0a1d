"""Names sort and match in one way, in Python and on both databases."""

import pytest

from campaigns.text.alphabet import Folded, NameOrder, fold, name_order
from characters.models import Character

IN_ORDER = ["Ælfric", "de Vries", "Émile", "Øyvind", "Pirate 2", "Pirate 010", "Pirate 11", "Zed", "Яков"]


@pytest.fixture
def npcs(cast):
    for name in reversed(IN_ORDER):
        cast.add(name, is_npc=True)
    return cast.all(Character).filter(is_npc=True)


def test_names_come_in_a_readers_order(npcs):
    assert [npc.name for npc in npcs] == IN_ORDER == sorted(sorted(IN_ORDER), key=name_order)


def test_the_database_folds_as_python_does(cast, npcs):
    cast.add("O’Straße ΟΔΟΣ ガラス 1234567890123", is_npc=True)
    for name, folded, order in npcs.values_list("name", Folded("name"), NameOrder("name")):
        assert (folded, order) == (fold(name), name_order(name))


@pytest.mark.parametrize(("typed", "found"), [("emile", "Émile"), ("ÉMI", "Émile"), ("яКОВ", "Яков")])
def test_the_filter_of_people_ignores_case_and_accents(cast, npcs, typed, found):
    page = cast.gm.read("people", name=typed)
    assert found in page
    assert "Zed" not in page
