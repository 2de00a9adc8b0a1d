"""The rules page passes no ruling off as the author's, and claims none of the author's rules."""

import html
import re

from tests.support.crawling import text

RULINGS = [
    "or any other shape",
    "There is one hit",
    "the roller picks which",
    "at 0 notches too",
    "aptitudes of Caravanner and Leader",
    "whom we take to be the Chemist",
    "Also called Herbalist",
    "the definitions below",
    "belladonna's curses",
    "where more were wagered",
    "has the longer reach stops you",
    "raise up to 2",
    "a natural pays 3:2",
    "still a cube root",
]
AUTHORS = [
    "On a failure the players do, and the roller picks who",
    "a major one at 180°",
    "earns a follower roll",
    "too many may rebound",
    "acts in 1d3 days",
    "one injury decides the bout",
    "Hirelings start at 9",
    "Also called Leadership",
]


def rules(someone):
    return " ".join(html.unescape(text(someone.read("rules"))).split())


def marked(page):
    """What the marks cover: the rest of a parenthesis, or of a sentence."""
    return " | ".join(re.findall(r"(?<=\()⚖[^)]*|⚖[^.]*", page))


def test_rulings_are_marked_and_the_authors_rules_are_not(cast):
    page = rules(cast.gm)
    assert [words for words in RULINGS if words not in marked(page)] == []
    assert [words for words in AUTHORS if words not in page or words in marked(page)] == []
    assert "Free Company of the Gull (invented) or Pirates of Korg or" in page
    assert "belladonna" not in rules(cast.player)


def test_a_switch_is_marked_unless_it_is_an_older_rule_of_the_game(cast):
    for name in ("equal_tallies", "rank_lock", "felling_blow_stops", "natural_pays_double"):
        cast.gm.do("change_setting", name, value="on")
    cast.gm.do("change_setting", "hireling_morale", value=7)
    page = rules(cast.player)
    for words in ("tallies equal your notches", "would raise the rank"):
        assert words in page
        assert words not in marked(page)
    for words in ("fells a standing player character", "a natural pays 2:1", "Hirelings start at 7"):
        assert words in marked(page)
