"""A campaign that is ready to play. It is made by the same actions that a GM would use."""

from django.db import transaction

from campaigns.log.action import EVERYONE, acting
from campaigns.models import Campaign, Member, User
from characters.actions import health, rolls
from characters.models import Call, Character, Skill
from downtime.actions import calendar
from rulebook.ladder import FOURTH, SECOND, THIRD
from rulebook.tasks import Task
from transfer.actions.campaigns import create_campaign
from transfer.demo import (
    abilities,
    cast,
    conditions,
    downtime,
    fights,
    games,
    handouts,
    household,
    journal,
    opposed,
    pictures,
    places,
    recaps,
    residents,
    rulings,
    saved_maps,
    squads,
    tables,
    texts,
    things,
    threads,
    tonight,
    wares,
)
from transfer.demo.cast import named


@transaction.atomic
def ensure_demo(user: User) -> Campaign:
    if campaign := Campaign.objects.run_by(user).filter(is_demo=True).first():
        return campaign
    gm = create_campaign(user, "The Salt Road", is_demo=True)
    with acting(gm) as action:
        calendar.set_date(action, 2 * 360 + 41)
    cast.add_party(gm)
    cast.add_npcs(gm)
    downtime.add_downtime(gm)
    residents.add_residents(gm)
    wares.add_wares(gm)
    places.write_up_places(gm)
    things.write_up_things(gm)
    pictures.add_pictures(gm)
    household.add_herbs(gm)
    household.add_retainers(gm)
    conditions.add_conditions(gm)
    abilities.add_abilities(gm)
    games.add_games(gm)
    fights.add_fights(gm)
    squads.add_squads(gm)
    saved_maps.add_saved_map(gm)
    texts.link_texts(gm)
    rulings.add_ruling(gm)
    threads.add_threads(gm)
    tables.add_tables(gm)
    journal.add_pages(gm)
    opposed.question_the_fishwife(gm)
    handouts.add_handout(gm)
    recaps.end_an_evening(gm)
    tonight.add_plan(gm)
    _an_evening_begun(gm)
    return gm.campaign


def _an_evening_begun(gm: Member) -> None:
    jane = named(gm, Character, "Jane")
    mercedes = named(gm, Character, "Mercedes")
    ansel = named(gm, Character, "Ansel")
    with acting(gm) as action:
        rolls.make_test(action, jane, named(gm, Skill, "Footpad"), Task(action.house.ladder[THIRD]), typed=9)
    with acting(gm) as action:
        health.hurt_by_hand(action, mercedes, 5, EVERYONE)
    with acting(gm) as action:
        rolls.make_test(
            action, ansel, named(gm, Skill, "Grokist"), Task(action.house.ladder[FOURTH]), typed=10, secret=True
        )
    with acting(gm) as action:
        call = Call(campaign=gm.campaign, character=jane, skill=named(gm, Skill, "Gymnast"), rank=SECOND)
        rolls.call_for(action, call)
