"""A city's page, with a block or a neighborhood chosen in its address."""

import re
from html import unescape

import pytest

from campaigns.log.action import acting
from cities.models import Block, City, Neighborhood
from tests.support.crawling import steady, text


@pytest.fixture
def docks(cast):
    """Dockside, which the party has come to. The rest of Saltmarket is hidden."""
    dockside = cast.named(Neighborhood, "Dockside")
    cast.gm.do("travel", who=[cast.mercedes], days=0, neighborhood=dockside)
    return dockside


def heading(page):
    return text(re.search("<h1>(.*?)</h1>", page)[1])


def sides(page):
    """The words of the side that players see, and those of the secrets."""
    return [text(re.search(f'<{tag} class="card.*?</{tag}>', page, re.DOTALL)[0]) for tag in ("article", "aside")]


def test_a_block_shows_its_hooks_among_the_secrets_alone(cast, docks):
    market = cast.named(Block, "The Eel Market")
    page = cast.gm.read("city", docks.city, block=market.pk)
    known, secrets = sides(page)
    assert heading(page) == "The Eel Market"
    assert "art/market." in page
    assert all(words in known for words in (market.purpose, "Players see this side", "In Dockside now"))
    hook = market.hooks.get().text
    assert (hook in known, hook in secrets) == (False, True)


def test_a_player_gets_no_hook_on_any_page_of_a_city(cast, docks):
    choices = [{}, {"neighborhood": docks.pk}, *({"block": block.pk} for block in docks.blocks.all())]
    pages = [cast.player.read("city", docks.city, **choice) for choice in choices]
    assert len({heading(page) for page in pages}) == len(choices)
    secrets = [*(block.hooks.get().text[-20:] for block in docks.blocks.all()), "Secrets", "Lantern Hill", "/admin/"]
    assert [secret for secret in secrets for page in pages if secret in unescape(page)] == []


def test_choosing_what_a_player_does_not_know_is_like_choosing_nothing(cast, docks):
    inn = cast.named(Block, "The Wet Dog")
    cast.gm.do("reveal_place", "block", inn, hide="")
    whole_city = steady(cast.player.read("city", docks.city))
    for choice in (
        {"block": inn.pk},
        {"block": cast.named(Block, "The Gilded Mask").pk},
        {"neighborhood": cast.named(Neighborhood, "Collegium").pk},
        {"block": "eel"},
        {"neighborhood": "9" * 30},
    ):
        assert steady(cast.player.read("city", docks.city, **choice)) == whole_city
    assert "The Wet Dog" not in whole_city
    assert "The Wet Dog Inn in Dockside" in sides(cast.gm.read("city", docks.city))[1]


def test_a_block_of_another_city_is_not_chosen(cast, docks):
    assert heading(cast.gm.read("city", docks.city, block=cast.named(Block, "The Toll Green").pk)) == "Saltmarket"


def test_a_secret_holder_stands_among_the_secrets(cast, docks):
    with acting(cast.gm.member):
        docks.faction.secret = True
        docks.faction.save()
    known, secrets = sides(cast.gm.read("city", docks.city, neighborhood=docks.pk))
    assert ("The Low Tide" in known, "Secretly held by The Low Tide" in secrets) == (False, True)
    assert "The Low Tide" not in cast.player.read("city", docks.city, neighborhood=docks.pk)


def test_a_block_in_a_hidden_neighborhood_is_not_said_to_be_seen(cast, docks):
    known, secrets = sides(cast.gm.read("city", docks.city, block=cast.named(Block, "The Gilded Mask").pk))
    assert "Hidden from players" in known
    assert all(words in secrets for words in ("It lies in a hidden place", "Reveal", "Keep hidden"))


def test_the_list_names_only_the_neighborhoods_that_are_known(cast, docks):
    assert "City · Dockside, Lantern Hill" in text(cast.gm.read("cities"))
    listed = text(cast.player.read("cities"))
    assert all(words in listed for words in ("Saltmarket The party is here", "City · Dockside"))
    assert not any(words in listed for words in ("Lantern Hill", "Harrowford"))


def test_empty_pages_say_what_belongs_there(cast):
    assert "No places yet" in cast.player.read("cities")
    with acting(cast.gm.member):
        bare = City.objects.create(campaign=cast.campaign, name="Nowhere", revealed=True)
    assert "Add a neighborhood" in cast.gm.read("city", bare)
    assert "Still to be explored" in cast.player.read("city", bare)


def test_the_travel_panel_opens_with_no_field_marked_wrong(cast):
    assert "aria-invalid" not in cast.gm.read("travel_panel")
