"""Builds the campaigns that are measured, in a process of its own, on SQLite.

A later commit's `--against` runs this too. It relies on `main`, on what that prints, and on the names of the sizes.
"""

import json
import random
from collections import Counter
from copy import copy
from functools import cache
from itertools import cycle, islice
from typing import Any

from django.conf import settings
from django.test import Client
from django.test.client import ClientHandler

from campaigns.accounts import sign_in_links
from campaigns.actions import campaign as campaign_actions
from campaigns.actions import members
from campaigns.log import action as dice
from campaigns.log.action import EVERYONE, UNDO_DEPTH, acting
from campaigns.models import Campaign, Event, Line, Member, Subject
from campaigns.viewer import Viewer
from characters.actions import activities, building, gear, health, npcs, people, purses, retainers, rolls
from characters.models import Character, Faction, Skill, Trade, Weapon
from characters.queries.trades import Catalogue, Stint
from cities.actions import generating, places, stays
from cities.models import Block, City, Neighborhood
from combat.actions import moves, placing, rounds
from combat.models import Fight
from combat.queries.fight_state import FightState
from prodigy_site import database
from rulebook.clash import Side
from rulebook.hexes import Hex
from rulebook.ranks import Rank
from rulebook.tasks import Task
from transfer.actions.campaigns import create_campaign, import_campaign
from transfer.campaign_file import reading, writing
from transfer.demo.cast import named

PLAYERS = 6
RETAINERS_EACH = 5
FIGHTERS_A_SIDE = 10
# The large campaign has ten times as many of these.
NPCS = 200
CITIES = 3
EVENTS = 5000


def _party(gm: Member) -> list[Character]:
    """Soldiers with their retainers, half of them injured, and with half a year of plans each."""
    skills = list(Skill.objects.filter(campaign=gm.campaign))
    with acting(gm) as action:
        party = []
        for number in range(PLAYERS):
            player = members.add_player(action, f"Player {number}")
            hero = people.create(action, {}, name=f"Hero {number}", player=player)
            army = Faction.objects.filter(campaign=gm.campaign, kind="military").first()
            building.serve(action, hero, Stint(named(gm, Trade, "Soldier"), faction=army))
            gear.outfit(action, hero, named(gm, Weapon, "Sword"))
            purses.change(action, hero, 100_000)
            for _ in range(RETAINERS_EACH):
                notches = Counter([named(gm, Skill, "Combatant (Strength)"), *dice.chance.sample(skills, 2)])
                gear.outfit(action, retainers.bring(action, hero, notches, False), named(gm, Weapon, "Sword"))
            retainers.hire(action, hero, list(hero.retainers.all()))
            party.append(hero)
        places.travel(action, party, 0, neighborhood=named(gm, Neighborhood, "Dockside"))
        for hero in party[::2]:
            health.hurt_by_hand(action, hero, hero.full_health(action.house).value, EVERYONE)
            stays.plan(action, hero, named(gm, Block, "Shingle Beach"), "", 14)
            activities.train(action, hero, named(gm, Skill, "Sailor"))
        for hero in party[1::2]:
            stays.plan(action, hero, named(gm, Block, "The Gilded Mask"), "social", 180)
    return party


def _world(gm: Member, scale: int) -> None:
    with acting(gm) as action:
        catalogue = Catalogue(action)
        trades = cycle(Trade.objects.filter(campaign=gm.campaign))
        for trade in islice(trades, NPCS * scale - FIGHTERS_A_SIDE):
            npcs.generate(action, catalogue, npcs.Method.TRADE, trade, False, "")
        for _ in range(CITIES * scale - City.objects.filter(campaign=gm.campaign).count()):
            generating.generate(action, "", False, None)


def _tests(gm: Member, party: list[Character], count: int) -> None:
    skills = cycle(list(Skill.objects.filter(campaign=gm.campaign))[:7])
    for hero in islice(cycle(party), count):
        with acting(gm) as action:
            fresh = Character.objects.with_stats().get(pk=hero.pk)
            rolls.make_test(action, fresh, next(skills), Task(Rank.PROFESSIONAL), None)


def _repeat_log(gm: Member, count: int) -> None:
    """Events too old to undo, copied from the latest ones, since to act them all would take minutes."""
    campaign = Campaign.objects.get(pk=gm.campaign_id)
    samples = Line.objects.filter(campaign=campaign, kind="roll").select_related("event").prefetch_related("subjects")
    events, lines, subjects = [], [], []
    for sample in islice(cycle(samples), count):
        campaign.version += 1
        events.append(Event(campaign=campaign, number=campaign.version, actor=gm, day=sample.day))
        line = copy(sample)
        line.pk = None
        line.event = events[-1]
        lines.append(line)
        for subject in sample.subjects.all():
            subjects.append(Subject(line=line, model=subject.model, row_id=subject.row_id))
    Event.objects.bulk_create(events, 1000)
    Line.objects.bulk_create(lines, 1000)
    Subject.objects.bulk_create(subjects, 1000)
    campaign.save(update_fields=["version"])


def _fight(gm: Member, party: list[Character]) -> Fight:
    """Ten pairs on a map, all engaged, at the round's clashes."""
    with acting(gm) as action:
        hired = Character.objects.filter(service__employer__in=party).order_by("pk")
        friends = [*party, *hired[: FIGHTERS_A_SIDE - len(party)]]
        foes = npcs.invent(action, "Pirate", Rank.APPRENTICE, FIGHTERS_A_SIDE, weapon=named(gm, Weapon, "Sword"))
    with acting(gm) as action:
        fight = rounds.prepare(action, "Twenty", friends, foes, has_map=True)
        field = FightState(action, fight)
        rounds.start(action, field, Side.PARTY)
        fighters = {fighter.character: fighter for fighter in field.fighters.values()}
        for row, (friend, foe) in enumerate(zip(friends, foes, strict=True)):
            placing.put(action, field, fighters[friend], Hex(10 - row, 2 * row - 10))
            placing.put(action, field, fighters[foe], Hex(12 - row, 2 * row - 10))
            moves.engage(action, field, fighters[friend], fighters[foe])
        for _ in range(2):
            rounds.advance(action, FightState(action, fight))
    return fight


@cache
def _shared_handler() -> ClientHandler:
    """Each client would otherwise build the middleware anew, which lists every static file."""
    return ClientHandler()


def _seats(gm: Member) -> dict[str, Any]:
    """The session keys of its GM and players."""
    browsers = [Client(SERVER_NAME="localhost") for _ in range(PLAYERS + 1)]
    for browser in browsers:
        browser.handler = _shared_handler()
    assert gm.user
    browsers[0].force_login(gm.user)
    for browser, player in zip(browsers[1:], gm.campaign.members.players(), strict=True):
        browser.get(player.link_path)
    sessions = [browser.cookies[settings.SESSION_COOKIE_NAME].value for browser in browsers]
    return {"home": Viewer(gm.campaign, gm).url("dashboard"), "gm": sessions[0], "players": sessions[1:]}


def _campaign(name: str, scale: int) -> dict[str, Any]:
    gm = create_campaign(sign_in_links.owner(), name)
    with acting(gm) as action:
        campaign_actions.put_guide_away(action)
    party = _party(gm)
    _world(gm, scale)
    _tests(gm, party, PLAYERS * 2)
    _repeat_log(gm, EVENTS * scale - UNDO_DEPTH - gm.campaign.events.count())
    _tests(gm, party, UNDO_DEPTH)
    seats = _seats(gm)
    fight = _fight(gm, party)
    viewer = Viewer(gm.campaign, gm)
    hubs = [clash.hub.pk for clash in FightState(viewer, fight).clashes()]
    return seats | {
        "fight": viewer.url("fight", fight.pk),
        "clashes": [viewer.url("roll_clash", fight.pk, 1, hub) for hub in hubs],
        "end_fight": viewer.url("end_fight", fight.pk),
    }


def _tables(count: int) -> list[dict[str, Any]]:
    """Each has the usual party and world, and a short log."""
    if not count:
        return []
    gm = create_campaign(sign_in_links.owner(), "Table")
    party = _party(gm)
    _world(gm, 1)
    _tests(gm, party, 50)
    archive = reading.read(writing.export(gm.campaign))
    return [_seats(import_campaign(sign_in_links.owner(), archive)) for _ in range(count)]


def main(tables: int) -> None:
    """Prints the campaigns' `trees.Seats` as JSON."""
    dice.chance = random.Random(1)
    with database.upgraded():
        built = {"usual": _campaign("Usual", 1), "large": _campaign("Large", 10), "tables": _tables(tables)}
    print(json.dumps(built))
