"""Passing days. Each day calls on every app in the order that the rules give."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import Q

from campaigns.log.action import EVERYONE, GM, Action
from characters.actions import activities, retainers
from characters.actions import days as body
from characters.actions.season import Season
from characters.models import Activity, Character, Injury, Retainer
from characters.queries import queues
from cities.actions.searches import Searches
from cities.actions.stays import Places
from cities.models import Whereabouts
from downtime.models import Occasion
from herblore.actions.days import HerbloreDay
from herblore.models import Dose, Patient, Preparation
from rulebook.downtime import YEAR
from rulebook.errors import RuleError

Kind = Activity.Kind
# Rows that make a day matter to the character that they name. No other NPC is loaded.
CONCERNS: list[tuple[Any, str]] = [
    (Injury, "character"),
    (Activity, "character"),
    (Whereabouts, "character"),
    (Retainer, "employer"),
    (Preparation, "owner"),
    (Dose, "drinker"),
    (Patient, "character"),
]


def pass_days(action: Action, days: int | None, answers: Mapping[str, str]) -> Season:
    """Pass that many days or, with None, until the next thing happens. The season holds what the GM was asked."""
    start, passage = action.today, DayRunner(action, answers)
    passage.ask_about_proposals()
    quiet = passage.happenings()
    for _ in range(days or YEAR):
        passage.one_day()
        if not days and passage.happenings() > quiet:
            break
    else:
        if not days:
            raise RuleError("Nothing falls due within a year. Pick a number of days.")
    action.campaign.calendar.save(update_fields=["today"])
    passage.season.finish()
    passed = action.today - start
    action.tell(
        "date", f"{'A night passes' if passed == 1 else f'{passed} days pass'}. It is {action.date()}.", EVERYONE
    )
    action.lines.insert(0, action.lines.pop())  # The headline comes first.
    return passage.season


class DayRunner:
    def __init__(self, action: Action, answers: Mapping[str, str]) -> None:
        everyone = Character.objects.filter(campaign=action.campaign)
        affected = Q(is_npc=False) | Q(damage__gt=0) | ~Q(dents=[]) | Q(service__payday__isnull=False)
        for model, column in CONCERNS:
            affected |= Q(pk__in=model._default_manager.filter(campaign=action.campaign).values(column))
        self.action = action
        self.season = season = Season(action, everyone.filter(affected).order_by("pk").with_stats(), answers)
        self.places = Places(season)
        self.stillroom, self.payroll = HerbloreDay(self.places), retainers.Payroll(season)
        self.occasions = list(Occasion.objects.filter(campaign=action.campaign, day__gt=action.today))
        # A day's work at each kind of activity that has any. It returns whether the day was spent on it.
        self.work: dict[str, Callable[[Character, Activity], bool]] = {
            Kind.TRAIN: lambda character, activity: body.train(season, character, activity),
            Kind.STAY: self.places.stay,
            Kind.BREW: self.stillroom.brew,
            Kind.CARE: self.stillroom.care,
            Kind.SEARCH: Searches(self.places).work,
        }

    def happenings(self) -> int:
        return len(self.action.lines) + len(self.season.decisions) + len(self.season.fell_due)

    def ask_about_proposals(self) -> None:
        """Or a player would idle for a season because nobody saw their plan."""
        for pk, queue in self.season.queues.items():
            character, proposed = self.season.characters[pk], [one for one in queue if not one.approved]
            if proposed and character.in_play:
                question = f"{character} proposes {', '.join(plan.quoted for plan in proposed)}."
                if (
                    self.season.decide(f"proposal{pk}", question, {"approve": "Approve", "wait": "Leave it waiting"})
                    == "approve"
                ):
                    activities.approve(self.action, character)
                    for one in proposed:
                        one.approved = True

    def one_day(self) -> None:
        season, characters = self.season, list(self.season.characters.values())
        season.rested.clear()
        worked = {character: self._spend_the_day(character) for character in characters}
        self.action.campaign.calendar.today += 1
        for character in characters:
            retainers.await_followers(season, character, self.places.in_a_crowd(character, worked[character]))
        self.places.arrive()
        self.stillroom.take_effect()
        for character in characters:
            body.recover(season, character)
        for character, activity in worked.items():
            if activity and not activity.left:
                self._finish(character, activity)
        self.payroll.pay()
        self.stillroom.spoil()
        for occasion in self.occasions:
            if occasion.day == self.action.today:
                self.action.tell("calendar", f"The day comes: {occasion}.", GM if occasion.secret else EVERYONE)

    def _spend_the_day(self, character: Character) -> Activity | None:
        """A character does one thing a day, and travel is one. What is given up makes way for the next at once."""
        queue = self.season.queues.get(character.pk)
        if not queue or self.places.on_the_road(character):
            return None
        self.action.die = self.action.die_for(character.pk, "work")
        while activity := queues.current(character, queue):
            work = self.work.get(activity.kind)
            if self.places.attend(character, activity) and (not work or work(character, activity)):
                activity.done += 1
                self.season.changed(activity, "done")
                return activity
        return None

    def _finish(self, character: Character, activity: Activity) -> None:
        if activity.kind == Kind.TRAIN:
            body.finish_training(self.season, character, activity)
        else:
            self.season.tell(character, f"{character} finishes “{activity.label}”.")
        self.season.drop(activity)
