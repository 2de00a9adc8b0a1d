"""A new group's first evening and first season, on a laptop and two phones, through the pages alone.

Every result that is checked comes from typed dice, or holds whatever the dice show.
"""

import re
from types import SimpleNamespace

import pytest
from django.test import Client

from campaigns.models import User
from rulebook.ladder import PRINTED
from tests.browser.playthrough import evening, fights, games, season, setting_up
from tests.browser.playthrough.group import Group
from tests.support.ladders import CHANGED, PRINTED_WORDS

CHAPTERS = [
    setting_up.the_players_take_their_seats,
    setting_up.the_ranks_are_set,
    setting_up.the_characters_are_made,
    setting_up.a_house_rule_changes,
    setting_up.gear_is_bought_and_handed_over,
    evening.the_party_comes_to_town,
    evening.skills_are_tested,
    evening.people_are_invented,
    fights.five_pirates,
    fights.the_griffon,
    games.a_skin_fight,
    games.mercedes_in_the_arena,
    games.blackjack,
    evening.the_recap,
    season.jane_nurses_mercedes,
    season.a_hireling_joins,
    season.six_months_pass,
    season.followers_gather,
]


def printed_words_on(screen):
    """But for the log's line that tells what the ranks were."""
    return PRINTED_WORDS.search(re.sub("House rules: .*", "", screen.page.locator("body").inner_text()))


@pytest.mark.parametrize(
    "ladder",
    [
        pytest.param(PRINTED, id="printed ranks", marks=pytest.mark.second_pass_only),
        pytest.param(CHANGED, id="changed ranks", marks=pytest.mark.first_pass_only),
    ],
)
def test_an_evening_and_a_season(screen, ladder):
    client = Client()
    client.force_login(User.objects.create(username=f"playthrough {ladder[0].label}"))
    laptop = screen(SimpleNamespace(client=client, member=SimpleNamespace(is_gm=True)), "/")

    def scan(link):
        return screen(SimpleNamespace(member=SimpleNamespace(is_gm=False, link_path=link)))

    group = Group(laptop, scan, ladder)
    for chapter in CHAPTERS:
        chapter(group)
        if not ladder.is_printed and chapter not in CHAPTERS[:2]:
            assert not [found[0] for shown in group.screens if (found := printed_words_on(shown))]
