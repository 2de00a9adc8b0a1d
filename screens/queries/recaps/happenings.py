"""What some lines of the log hold for a recap, sorted into what every player may know and what they may not."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.db.models import Q

from campaigns.log.facts import Fact, Happened, Named, stored_name
from campaigns.log.shown_rolls import ShownInsight, ShownRoll
from campaigns.models import Line
from campaigns.models.log import LineQuerySet
from campaigns.viewer import Viewer
from characters.models import Character
from characters.queries.audiences import openly
from cities.models import Hook
from journal.models import Evening, Showing
from journal.models.showings import SHOWABLE
from journal.queries import pictures, prose
from journal.queries.prose import any_player
from rulebook.health import State
from screens.queries.recaps.naming import Rows

OF_A_PURSE = (Happened.GOT, Happened.LOOTED, Happened.BOUGHT, Happened.SOLD, Happened.BET)
REVEALS = (Happened.MET, Happened.LEARNED_OF, Happened.HEARD)
"""These are left out if the thing has been hidden again, or deleted."""
FOR_THE_GM = (Happened.HURT, Happened.THREAD, Happened.OCCASION)
"""The other secrets that are worth a reminder."""


@dataclass
class Happenings:
    """Each list is oldest first."""

    facts: list[Fact] = field(default_factory=list)
    insights: list[tuple[Named, ShownInsight]] = field(default_factory=list)
    tests: list[ShownRoll] = field(default_factory=list)
    handouts: list[Named] = field(default_factory=list)
    jottings: list[str] = field(default_factory=list)

    def of(self, happened: Happened) -> list[Fact]:
        return [fact for fact in self.facts if fact.happened is happened]


class Gathered:
    """An insight, and what goes through a character's own purse, are personal: only their player was told."""

    def __init__(self, viewer: Viewer, lines: LineQuerySet, last_day: int, tells_personal: bool) -> None:
        self.public = Happenings()
        self.secret = Happenings()
        self.has_personal = False
        self._viewer = viewer
        self._last_day = last_day
        self._personal = self.public if tells_personal else self.secret

        has_facts = Q(facts__isnull=False) & ~Q(facts=[])
        wanted = has_facts | Q(kind__in=("insight", "jotting")) | Q(kind="roll", shown_roll__purpose__gt="")
        found = list(lines.filter(wanted).defer("words", "working").prefetch_related("subjects").order_by("pk"))
        handouts = list(_shown_to_all(viewer, lines))
        self.rows = Rows(viewer.campaign, [*handouts, *(named for line in found for named in _named_in(line))])
        self.public.handouts = [named for named in handouts if not self.rows.is_hidden(named)]
        reworded = {line.event_id for line in found if line.to_players and not line.to_gm}
        for line in found:
            for fact in _facts_of(line):
                self._add_fact(line, fact)
            is_told_twice = line.kind == "roll" and not line.to_players and line.event_id in reworded
            if not is_told_twice:
                self._add_the_rest(line)
        self._drop_secrets_that_came_out()

    def _add_fact(self, line: Line, fact: Fact) -> None:
        if fact.happened in REVEALS:
            things = [fact.what] if fact.what else fact.who
            if line.to_players and all(self.rows.get(thing) and not self.rows.is_hidden(thing) for thing in things):
                self.public.facts += self._in_todays_words(fact)
        elif self._is_public(line, fact):
            self.public.facts.append(self._as_it_turned_out(line, fact))
        elif fact.happened in OF_A_PURSE and all(map(self.rows.is_in_the_party, fact.who)):
            self.has_personal = True
            self._personal.facts.append(fact)
        elif fact.happened in FOR_THE_GM:
            self.secret.facts.append(fact)

    def _in_todays_words(self, fact: Fact) -> list[Fact]:
        """Some or all of a hook may have been made secret since it was revealed."""
        hook = self.rows.get(fact.what)
        if not isinstance(hook, Hook):
            return [fact]
        if words := prose.readable(any_player(self._viewer), hook.text).words():
            return [replace(fact, words=words)]
        return []

    def _drop_secrets_that_came_out(self) -> None:
        """A blow may be the GM's secret, and the death that it brought be announced as the fight ends."""
        dead = [fact.who for fact in self.public.of(Happened.HURT) if fact.words == State.DEAD]
        self.secret.facts = [
            fact for fact in self.secret.facts if not (fact.happened is Happened.HURT and fact.who in dead)
        ]

    def _is_public(self, line: Line, fact: Fact) -> bool:
        if fact.happened is Happened.HURT and not line.to_players:
            return all(map(self._is_on_the_tv, fact.who))
        if fact.happened is Happened.THREAD:
            thread = self.rows.get(fact.what)
            if not thread or not (fact.words or thread.track_is_public):
                return False
        return line.to_players and not self.rows.is_hidden(fact.what)

    def _is_on_the_tv(self, named: Named) -> bool:
        """It shows the injuries of everyone in the party, however they came by them, unless they lurk in a fight."""
        return self.rows.is_in_the_party(named) and openly(self.rows.get(named)).players

    def _as_it_turned_out(self, line: Line, fact: Fact) -> Fact:
        """A journey whose days have passed is over."""
        if fact.happened is Happened.WENT and line.day + fact.amount <= self._last_day:
            return Fact(Happened.WENT, fact.what)
        return fact

    def _add_the_rest(self, line: Line) -> None:
        heard_by = self.public if line.to_players else self.secret
        if line.kind == "jotting":
            heard_by.jottings.append(line.text)
        elif insight := line.insight:
            for named in filter(self.rows.is_in_the_party, _people_in(line)):
                self.has_personal = True
                self._personal.insights.append((named, insight))
        elif line.kind == "roll" and (roll := line.roll) and roll.attempt and not line.has_twin:
            heard_by.tests.append(roll)


def _shown_to_all(viewer: Viewer, lines: LineQuerySet) -> Iterator[Named]:
    """But for what has been taken back, and for the recap of the time before."""
    numbers = lines.filter(kind="shown", to_players=True).values("event__number")
    recaps = Evening.objects.ended(viewer.campaign).exclude(recap=None).values("recap")
    showings = Showing.objects.filter(campaign=viewer.campaign, number__in=numbers).exclude(page__in=recaps)
    for showing in showings.prefetch_related(*SHOWABLE):
        if showing.picture_id:
            if showing.basis == Showing.Basis.LOOSE or pictures.may_see(any_player(viewer), showing.picture_id):
                yield Named(f"“{showing.caption}”" if showing.caption else "a picture")
            continue
        for kind in SHOWABLE:
            if thing := getattr(showing, kind):
                yield Named.of(thing)


def _facts_of(line: Line) -> list[Fact]:
    return [Fact.from_json(stored) for stored in line.facts or ()]


def _people_in(line: Line) -> list[Named]:
    subjects = line.subjects.all()
    return [Named("", about.model, about.row_id) for about in subjects if about.model == stored_name(Character)]


def _named_in(line: Line) -> Iterator[Named]:
    yield from _people_in(line)
    for fact in _facts_of(line):
        yield from fact.who + fact.others
        if fact.what:
            yield fact.what
