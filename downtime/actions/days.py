"""Passing days. Each day calls on every app in the order that the rules give."""

from collections.abc import Callable, Mapping
from functools import partial

from django.db.models import Model, Q, QuerySet

from campaigns.log.action import EVERYONE, Action
from campaigns.log.facts import Fact, Happened, Named
from characters.actions import activities, retainers
from characters.actions import days as character_days
from characters.actions.season import Season
from characters.models import Activity, AppliedCondition, Character, Injury, Retainer
from characters.queries import queues
from cities.actions.searches import HiringDay
from cities.actions.stays import PlacesDay
from cities.models import Whereabouts
from downtime.actions.calendar import audience_of
from downtime.actions.conditions import ConditionsDay
from downtime.models import Occasion
from herblore.actions.care_days import CareDay
from herblore.actions.days import HerbloreDay
from herblore.models import Dose, Patient, Preparation
from rulebook.downtime import YEAR
from rulebook.errors import RuleError
from threads.actions.tracks import TracksDay

Kind = Activity.Kind
# Rows that make a day matter to the character that they name. No other NPC is loaded.
ROWS_THAT_INVOLVE: list[tuple[type[Model], str]] = [
    (Injury, "character"),
    (AppliedCondition, "character"),
    (Activity, "character"),
    (Whereabouts, "character"),
    (Retainer, "employer"),
    (Preparation, "owner"),
    (Dose, "drinker"),
    (Patient, "character"),
]


def pass_days(action: Action, days: int | None, answers: Mapping[str, str]) -> Season:
    """Pass that many days or, with None, until the next thing happens. The season holds what the GM was asked."""
    start = action.today
    runner = DayRunner(action, answers)
    runner.ask_about_proposals()
    if days:
        for _ in range(days):
            runner.pass_a_day()
    else:
        runner.pass_until_something_happens()
    action.campaign.calendar.save(update_fields=["today"])
    runner.season.finish()
    _tell_the_headline(action, days_passed=action.today - start)
    return runner.season


def _tell_the_headline(action: Action, days_passed: int) -> None:
    """It goes before all the lines told so far."""
    passing = "A night passes" if days_passed == 1 else f"{days_passed} days pass"
    passed = Fact(Happened.DAYS_PASSED, amount=days_passed)
    action.tell("date", f"{passing}. It is {action.date()}.", EVERYONE, facts=[passed])
    action.lines.insert(0, action.lines.pop())


def _involved(action: Action) -> QuerySet[Character]:
    """The party, and each NPC to whom a day can matter."""
    involved = Q(is_npc=False) | Q(damage__gt=0) | ~Q(dents=[]) | Q(service__payday__isnull=False)
    for model, column in ROWS_THAT_INVOLVE:
        involved |= Q(pk__in=model._default_manager.filter(campaign=action.campaign).values(column))
    return Character.objects.filter(involved, campaign=action.campaign).order_by("pk").with_stats()


class DayRunner:
    def __init__(self, action: Action, answers: Mapping[str, str]) -> None:
        self.action = action
        self.season = Season(action, _involved(action), answers)
        self.places = PlacesDay(self.season)
        self.herbs = HerbloreDay(self.season)
        self.care = CareDay(self.places, self.herbs)
        self.payroll = retainers.Payroll(self.season)
        self.conditions = ConditionsDay(self.season)
        self.tracks = TracksDay(action)
        self.occasions = list(Occasion.objects.filter(campaign=action.campaign, day__gt=action.today))
        # A day's work at each kind of activity that has any. It returns whether the day was spent on it.
        self.work: dict[str, Callable[[Character, Activity], bool]] = {
            Kind.TRAIN: partial(character_days.train, self.season),
            Kind.STAY: self.places.be_entertained,
            Kind.BREW: self.herbs.brew,
            Kind.CARE: self.care.tend,
            Kind.SEARCH: HiringDay(self.places).search,
        }

    def ask_about_proposals(self) -> None:
        """Or a player would idle for a season because nobody saw their plan."""
        for pk, queue in self.season.queues.items():
            character = self.season.characters[pk]
            proposed = [plan for plan in queue if not plan.approved]
            if not (proposed and character.in_play):
                continue
            question = f"{character} proposes {', '.join(plan.quoted for plan in proposed)}."
            options = {"approve": "Approve", "wait": "Leave it waiting"}
            if self.season.decide(f"proposal{pk}", question, options) == "approve":
                activities.approve(self.action, character)
                for plan in proposed:
                    plan.approved = True

    def pass_until_something_happens(self) -> None:
        before = self._count_of_happenings()
        for _ in range(YEAR):
            self.pass_a_day()
            if self._count_of_happenings() > before:
                return
        raise RuleError("Nothing falls due within a year. Pick a number of days.")

    def _count_of_happenings(self) -> int:
        return len(self.action.lines) + len(self.season.decisions) + len(self.season.fell_due)

    def pass_a_day(self) -> None:
        season = self.season
        characters = list(season.characters.values())
        season.rested.clear()
        worked = {character: self._spend_the_day(character) for character in characters}
        self.action.campaign.calendar.today += 1
        self.conditions.run_out()
        for character in characters:
            retainers.await_followers(season, character, self.places.in_a_crowd(character, worked[character]))
        self.places.arrive()
        self.care.release_patients()
        self.herbs.let_doses_act()
        for character in characters:
            character_days.recover(season, character)
        for character, activity in worked.items():
            if activity and not activity.left:
                self._finish(character, activity)
        self.payroll.pay()
        self.herbs.spoil()
        self.tracks.fill()
        for occasion in self.occasions:
            if occasion.day == self.action.today:
                came = Fact(Happened.OCCASION, Named.of(occasion))
                self.action.tell("calendar", f"The day comes: {occasion}.", audience_of(occasion), facts=[came])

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
            character_days.finish_training(self.season, character, activity)
        else:
            self.season.tell(character, f"{character} finishes “{activity.label}”.")
        self.season.drop(activity)
