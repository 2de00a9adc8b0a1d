"""The standing cast: a GM, a player, another player, another campaign's GM and a stranger."""

import random
import re
import secrets
from functools import cache, cached_property
from unittest import mock

from django.test import Client
from django.test.client import ClientHandler
from django.urls import reverse

import campaigns.log.action
from campaigns.log.action import acting
from campaigns.log.triggers import game_tables
from campaigns.models import Campaign, Line, User
from characters.actions import people
from characters.models import Armour, Character, Skill, Weapon
from tests.support.databases import Recording, rows_in
from transfer.actions.campaigns import create_campaign
from transfer.demo import ensure_demo


@cache
def _shared_handler():
    """Each client would otherwise build the middleware anew, which lists every static file."""
    return ClientHandler(enforce_csrf_checks=False)


class Someone:
    """One browser, without scripts' help but asking as they do."""

    def __init__(self, cast, member=None, user=None):
        self.cast, self.member, self.client = cast, member, Client()
        self.client.handler = _shared_handler()
        if user:
            self.client.force_login(user)
        elif member:
            self.client.get(member.link_path)

    def get(self, route, /, *args, **query):
        return self.client.get(self.cast.url(route, *args), query)

    def read(self, route, /, *args, **query):
        """Without the ledger, which repeats the last actions on every page and so would satisfy many an assertion."""
        response = self.get(route, *args, **query)
        assert response.status_code == 200
        return re.sub(r'<footer id="ledger">.*?</footer>', "", response.text, flags=re.DOTALL)

    def send(self, url, data):
        data = {name: pks(value) for name, value in data.items() if value is not None}
        return self.client.post(url, data, headers={"HX-Request": "true"})

    def post(self, route, /, *args, **data):
        return self.send(self.cast.url(route, *args), data)

    def do(self, route, /, *args, **data):
        """Act, and return what this viewer is told of it."""
        response = self.post(route, *args, **data)
        assert response.status_code == 200, response.text
        lines = Line.objects.seen_by(self.member).filter(event=self.cast.last_event)
        return " ".join(line.text for line in lines.order_by("pk"))

    def refused(self, route, /, *args, **data):
        """Try, check that nothing changed, and return the reason."""
        before = snapshot(), self.cast.version
        response = self.post(route, *args, **data)
        assert response.status_code == 422, response.text
        assert (snapshot(), self.cast.version) == before
        return " ".join(error for errors in response.json()["errors"].values() for error in errors)

    def undo(self, event=None):
        return self.do("undo", (event or self.cast.last_event).number)

    def log(self):
        return " ".join(line.text for line in Line.objects.seen_by(self.member).order_by("pk"))


class Cast:
    """Mercedes (the player's) has 4 health, and is one tally short of a notch in her Professional sword skill."""

    def __init__(self, demo=False, campaign=None):
        """Founds a campaign, unless it is given one."""
        if campaign:
            self.campaign, self.user = campaign, campaign.members.get(user__isnull=False).user
        else:
            self._found(demo)
        self.moved_to(self.campaign)
        self.stranger = Someone(self)

    def _found(self, demo):
        self.user = User.objects.create(username=secrets.token_hex(8))
        self.campaign = ensure_demo(self.user) if demo else create_campaign(self.user, "Test").campaign
        self.campaign.seed, self.campaign.shows_guide = "fixed-for-tests", False
        self.campaign.save(update_fields=["seed", "shows_guide"])
        self.gm = Someone(self, self.campaign.members.get(user=self.user), self.user)
        if not demo:
            self._seat("Mercedes", {"Athlete": 3, "Combatant (Strength)": 3}, "Sword", strength=4, purse=100)
            self._seat("Jane", {"Footpad": 3, "Combatant (Dexterity)": 3}, "Bow", dexterity=5, purse=50)
            with acting(self.gm.member):
                self.mercedes.tracks.filter(skill__name="Combatant (Strength)").update(tallies=3)

    def moved_to(self, campaign):
        """The same people at another of the GM's campaigns."""
        self.campaign = campaign
        self.gm = Someone(self, campaign.members.get(user=self.user), self.user)
        seats = {seat.name: seat for seat in campaign.members.players()}
        self.player, self.other = (Someone(self, seats.get(name)) for name in ("Mercedes", "Jane"))
        return self

    def _seat(self, name, notches, weapon, **values):
        self.add(name, notches, weapon, player=self.campaign.members.create(name=name), **values)

    def add(self, name, notches=(), weapon=None, armour=None, **values):
        with acting(self.gm.member) as action:
            return people.create(
                action,
                {self.skill(skill): count for skill, count in dict(notches).items()},
                name=name,
                weapon=weapon and self.named(Weapon, weapon),
                armour=armour and self.named(Armour, armour),
                **values,
            )

    @cached_property
    def outsider(self):
        return Someone(self, user=Cast().user)

    @cached_property
    def tv(self):
        self.gm.do("link_screen")
        return Someone(self, self.campaign.members.get(is_screen=True))

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.pk, *pks(list(args))])

    def all(self, model):
        return model._default_manager.filter(campaign=self.campaign)

    def named(self, model, name):
        return self.all(model).get(name=name)

    def skill(self, name):
        return self.named(Skill, name)

    def character(self, name):
        return self.all(Character).with_stats().get(name=name)

    def progress(self, name, skill):
        track = self.character(name).track(self.skill(skill))
        return track.notches, track.tallies

    def body(self, name):
        return self.character(name).body(Campaign.objects.get(pk=self.campaign.pk).rules.house)

    def items(self, name):
        return {item.label: item.quantity for item in self.character(name).items.all()}

    @property
    def mercedes(self):
        return self.character("Mercedes")

    @property
    def jane(self):
        return self.character("Jane")

    @property
    def last_event(self):
        return self.campaign.events.latest("number")

    @property
    def version(self):
        return Campaign.objects.get(pk=self.campaign.pk).version

    @property
    def today(self):
        return Campaign.objects.get(pk=self.campaign.pk).calendar.today


class Founded:
    """A table that is founded once, and written again for each test."""

    def __init__(self, demo):
        with mock.patch("campaigns.log.action.chance", random.Random(1)) as chance:
            self.recording = Recording(lambda: Cast(demo).campaign)
        self.dice = chance.getstate()

    def again(self):
        self.recording.write()
        campaigns.log.action.chance.setstate(self.dice)
        return Cast(campaign=Campaign.objects.get(pk=self.recording.campaign_id))


def pks(value):
    if isinstance(value, list):
        return [pks(item) for item in value]
    return getattr(value, "pk", value)


def snapshot():
    """Every row of every game table."""
    return rows_in(game_tables().values())
