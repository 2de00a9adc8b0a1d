"""The demo's opposed test."""

from campaigns.log.action import acting
from campaigns.models import Member
from characters.actions import opposed
from characters.models import Character, Skill
from characters.queries.opposed import Contestant, Opposition
from characters.queries.purposes import Purpose
from transfer.demo.cast import named


def question_the_fishwife(gm: Member) -> None:
    with acting(gm) as action:
        ansel = Contestant(named(gm, Character, "Ansel"), named(gm, Skill, "Orator"), action.house)
        brill = Contestant(named(gm, Character, "Mother Brill"), named(gm, Skill, "Grokist"), action.house)
        opposed.make_test(action, Opposition.between(ansel, brill), Purpose("To get her talking"), typed=8)
