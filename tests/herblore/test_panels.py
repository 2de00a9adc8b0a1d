"""What the panels say as they are filled in."""

import pytest

from herblore.models import Part, Preparation
from tests.support.crawling import Page, text
from tests.support.passing import pass_days


@pytest.fixture
def chemist(cast):
    chemist = cast.add("Ansel", {"Chemist": 3})
    for part in cast.all(Part):
        cast.gm.do("grant_herbs", chemist, part=part, ounces=20)
    return chemist


@pytest.mark.parametrize(
    ("doses", "said", "unsaid"),
    [
        (1, "1 is too little, and will do nothing.", "tests Chemist"),
        ("", "it acts in 1d3 days", "too much"),
        (3, "That is too much. What happens?", "too little"),
    ],
)
def test_the_dose_panel_says_what_that_many_doses_will_do(cast, chemist, doses, said, unsaid):
    cast.gm.do("brew", chemist, parts=[cast.all(Part).get(herb__name="Cayenne")], doses=3)
    pass_days(cast, 1)
    tonic = cast.all(Preparation).get()
    panel = text(cast.gm.read("dose_panel", preparation=tonic.pk, drinker=cast.mercedes.pk, doses=doses))
    assert "The right dose for Mercedes is 2." in panel
    assert said in panel
    assert unsaid not in panel


def test_the_bench_offers_each_effect_and_names_what_is_lacking(cast, chemist):
    part = next(part for part in cast.all(Part) if part.herb.effects.filter(hidden=False).count() > 1)
    first, second, *_ = (effect.name.casefold() for effect in part.herb.effects.filter(hidden=False))
    for asked, ticked in (("", first), (second, second)):
        html = cast.gm.read("bench", chemist, parts=part.pk, doses=999, effect=asked)
        assert Page("/", html).form("brew").values["effect"] == [ticked]
        assert "Ansel lacks" in text(html)
