"""The Rehearse card, through its page. The plays are real, and in the real worker."""

import re
from collections import OrderedDict
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import campaigns.log.action
from campaigns.log.action import acting
from campaigns.viewer import Viewer
from characters.models import Armour, CreatureKind, Weapon
from combat.actions import painting, roster, rounds
from combat.forms.rehearsals import SuggestionForm, reinforcing
from combat.models import Fight
from combat.queries import foe_kinds
from combat.queries.fight_state import FightState
from combat.queries.setups import setup_of
from combat.rehearsing import questions
from combat.rehearsing.schedule import schedule
from rulebook import risks
from rulebook.clash import Side
from rulebook.ground import covered
from rulebook.hexes import Hex
from rulebook.risks import Risk
from tests.support import gambling
from tests.support.crawling import Page, text
from tests.support.fighting import Battle, foe
from tests.support.servers import until


@pytest.fixture(autouse=True)
def _few_tries(monkeypatch):
    monkeypatch.setattr(questions, "MOST_TRIES", 40)
    monkeypatch.setattr("combat.rehearsing.schedule.MOST_SECONDS", 100)  # The worker gives way to the other tests.
    for module in (questions, risks):
        monkeypatch.setattr(module, "TRIES_OF_A_COUNT", 20)


@pytest.fixture(autouse=True)
def _no_answers_kept(monkeypatch):
    """Each test's campaign has the same ids, so it could ask an earlier one's question."""
    monkeypatch.setattr(schedule, "_jobs", OrderedDict())


def prepare(cast, style="mind", **values):
    lineup = {"party": [cast.mercedes, cast.jane], "count": 1, "kind_count": 1, "rank": "Apprentice"}
    cast.gm.do("create_fight", style=style, prepare="on", **lineup | values)
    return cast.all(Fight).latest("pk")


def pirates(cast, count=2):
    return {"goon": "Pirate", "count": count, "weapon": cast.named(Weapon, "Cutlass")}


def card(cast, fight, **query):
    response = cast.gm.client.get(cast.url("rehearse", fight), query, headers={"HX-Request": "true"})
    assert response.status_code == 200
    return response.text


def finished(cast, fight, **query):
    return until(lambda: "data-playing" not in (html := card(cast, fight, **query)) and html)


def state(cast, fight):
    fight = Fight.objects.get(pk=fight.pk)
    return FightState(Viewer(fight.campaign, cast.gm.member), fight)


@pytest.mark.parametrize("style", ["mind", "map", "clash"])
def test_a_hopeless_fight_is_lost_and_nothing_is_written_or_rolled(cast, style):
    fight = prepare(cast, style, **pirates(cast, 12), rank="Master")
    real_dice = campaigns.log.action.chance.getstate()
    with CaptureQueriesContext(connection) as queries:
        words = text(finished(cast, fight))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert campaigns.log.action.chance.getstate() == real_dice
    assert "&lt;9% the party wins It loses &gt;91%" in words
    assert "Falls &gt;91% &gt;91% Dies" in words
    assert "40 tries." in words


def test_the_figures_are_kept_until_the_fight_changes_or_the_gm_asks_again(cast):
    fight = prepare(cast, **pirates(cast))
    first = finished(cast, fight)
    cast.gm.do("rename_fight", fight, name="Another name")
    assert card(cast, fight) == first

    again = re.search(r'id="rehearse-again".*?name="take" value="(\d+)"', first, re.DOTALL)[1]
    assert 'data-playing="starting"' in card(cast, fight, take=again)
    assert finished(cast, fight, take=again) != first

    cast.gm.do("hurt", cast.mercedes, damage=1)
    changed = card(cast, fight, take=again)
    assert "Playing the first tries" in changed
    assert "%" not in text(changed)


def test_the_card_names_the_unseen_and_sums_up_many_allies(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Thug")])
    with acting(cast.gm.member) as action:
        roster.add(action, battle.fight, [cast.jane], Side.PARTY)
    lineup = {"rank": "Novice", "kind_count": 1, "arrives": 1}
    cast.gm.do("reinforce", battle, goon="Guard", count=5, side="party", **lineup)
    cast.gm.do("reinforce", battle, goon="<b>Vesk", count=1, side="foes", hidden="on", **lineup)
    html = finished(cast, battle)
    assert "40 tries, with &lt;b&gt;Vesk." in text(html)
    assert "Of 5 retainers and allies, on average" in text(html)
    assert re.findall(r'scope="col" title="(.+?)"', html) == ["Mercedes", "Jane"]


def test_it_goes_by_who_is_picked_to_go_first_and_says_so(cast, monkeypatch):
    fight = prepare(cast, **pirates(cast), first="party")
    played, ask = [], schedule.ask
    monkeypatch.setattr(
        schedule, "ask", lambda key, question, take: played.append(question) or ask(key, question, take)
    )
    assert "The party goes first." in card(cast, fight)
    assert "The foes go first." in card(cast, fight, first="foes", suggest=1)
    assert "Initiative is rolled" in card(cast, fight, first="")
    assert [question.setup.first for question in played] == [Side.PARTY, Side.FOES, Side.FOES, None]
    card(cast, Battle(cast, [cast.mercedes], [foe(cast, "Thug")]), first="foes")
    assert played[-1].setup.first is Side.PARTY


def test_the_card_warns_of_what_walls_do_to_its_figures(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Thug")], Mercedes=(-3, 0), Thug=(6, 0))
    with acting(cast.gm.member) as action:
        painting.lay(action, FightState(action, battle.fight), dict.fromkeys(covered(Hex(6, 0), 2)))
    words = text(finished(cast, battle))
    assert "reach each other" in words
    assert "Walls stop moves, but not shots" in words


def test_a_count_that_never_came_near_the_risk_is_not_called_the_nearest(cast, monkeypatch):
    monkeypatch.setattr(foe_kinds, "MOST_FIGHTERS", 4)
    fight = prepare(cast, **pirates(cast, 1), rank="Novice")
    words = text(finished(cast, fight, suggest=1, percent=5, risk="death"))
    assert "all that would fit, seems to leave the chance under 5%" in words
    assert re.search(r"A character dies (\S+) .* \1 As it is", words)


def test_only_the_gm_is_offered_it_or_answered(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Thug")])
    address = cast.url("rehearse", battle)
    assert address in cast.gm.read("fight", battle)
    assert "rehears" not in cast.player.read("fight", battle).lower()
    home = cast.url("dashboard")
    as_player = f"{home}as/{cast.player.member.pk}/"
    assert "rehears" not in cast.gm.client.get(cast.url("fight", battle).replace(home, as_player)).text.lower()
    assert cast.gm.client.get(address.replace(home, as_player)).status_code == 403
    assert [someone.client.get(address).status_code for someone in (cast.player, cast.tv)] == [403, 403]


def test_a_fight_with_nothing_to_play_says_why(cast):
    assert "There are no foes yet" in card(cast, prepare(cast))
    assert "Nobody is on the party&#39;s side yet" in card(cast, prepare(cast, party=[], **pirates(cast)), suggest=1)
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Thug")])
    cast.gm.do("hurt_fighter", battle, battle["Thug"], damage=4)
    assert "No foe is standing" in card(cast, battle)
    with acting(cast.gm.member) as action:
        rounds.end(action, FightState(action, battle.fight))
    assert "This fight is over" in card(cast, battle, suggest=1)


def test_a_bout_is_rehearsed_without_suggesting_foes(cast):
    cast.gm.do("run_bout", gambling.card(cast, [cast.mercedes], [foe(cast, "Ox")]), 0)
    html = card(cast, cast.all(Fight).get(), suggest=1)
    assert "the party wins" in html
    assert "many foes" not in html


def test_without_scripts_the_page_reloads_until_it_is_done(cast):
    fight = prepare(cast, **pirates(cast))
    assert cast.gm.get("rehearse", fight)["Refresh"]
    until(lambda: "Refresh" not in cast.gm.get("rehearse", fight))
    assert "40 tries." in text(cast.gm.read("rehearse", fight))


def test_the_suggested_foes_are_added_in_one_tap_and_then_count_as_present(cast):
    fight = prepare(cast, **pirates(cast, 1), rank="Professional")
    html = finished(cast, fight, suggest=1, percent=75)
    in_all = int(re.search(r"Nearest to 75%: (\d+) × Pirate", text(html))[1])
    assert in_all > 1
    (form,) = Page("/", re.search(f'<tr id="foes-in-all-{in_all}".*?</tr>', html, re.DOTALL)[0]).forms
    assert cast.gm.send(form.url, form.values).status_code == 200
    kinds = list(foe_kinds.by_fighter(state(cast, fight)).values())
    assert [kind.label for kind in kinds] == ["Pirate (Professional, Cutlass)"] * in_all
    assert "fewer" in finished(cast, fight, suggest=1, percent=5)


@pytest.mark.parametrize("saved_starts", [[], [[9, -9]]])
def test_an_imagined_foe_is_the_one_that_is_then_added(cast, saved_starts):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Thug")], Mercedes=(-3, 0))
    with acting(cast.gm.member):
        cast.all(Fight).update(foes_starts=saved_starts)
    battle.advance(3)
    archer = {"weapon": cast.named(Weapon, "Bow").pk, "armour": cast.named(Armour, "Mail").pk, "rank": "Expert"}
    asked = [{"foe": "goons", **archer}, {"foe": "goons", "weapon": "", "rank": "Novice"}]
    asked += [{"foe": f"creature-{kind.pk}"} for kind in cast.all(CreatureKind)]
    assert len(asked) > 4
    for values in asked:
        before = state(cast, battle)
        form = SuggestionForm(before.viewer, values, before)
        assert form.is_valid(), form.errors
        imagined = foe_kinds.how_many(before, form.kind(), [], Risk.DEFEAT, 0.5).setup_with(2)
        cast.gm.do("reinforce", battle, **reinforcing(form.kind(), 2, arrives=2))
        assert without_keys(setup_of(state(cast, battle))) == without_keys(imagined), values


def without_keys(setup):
    """And without the names of weapons, since a disguised creature's attack goes by another."""
    entrants = []
    for entrant in setup.entrants:
        combatant = entrant.figures.combatant
        combatant = replace(combatant, id=0, arms=replace(combatant.arms, name=""))
        entrants.append(replace(entrant, pk=0, figures=replace(entrant.figures, combatant=combatant)))
    return replace(setup, entrants=tuple(entrants))


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"foe": "creature-0"}, "no longer there"),
        ({"percent": "101"}, "no longer there"),
        ({"risk": "x" * 5000, "take": "-1"}, "no longer there"),
        ({"foe": "goons", "goon": " "}, "Give a name"),
        ({"foe": "goons", "weapon": "0"}, "no longer there"),
    ],
)
def test_a_wrong_question_gets_a_message_and_no_suggestion(cast, query, message):
    html = card(cast, prepare(cast), suggest=1, **query)
    assert message in re.search("<field-error.*?</field-error>", html)[0]
    assert "data-playing" not in html
