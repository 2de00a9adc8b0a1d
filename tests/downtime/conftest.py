import pytest

from herblore.models import Part


@pytest.fixture
def ansel(cast):
    """He needs 2 days to brew the doses for Mercedes, whose injury heals on day 28."""
    chemist = cast.add("Ansel", {"Chemist": 3}, player=cast.other.member, purse=100)
    cayenne = cast.all(Part).get(herb__name="Cayenne")
    cast.gm.do("grant_herbs", chemist, part=cayenne, ounces=20)
    cast.gm.do("brew", chemist, parts=[cayenne], doses=14)
    cast.gm.do("hurt", cast.mercedes, damage=4)
    return chemist
