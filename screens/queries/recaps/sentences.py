"""Happenings as Markdown that can be read aloud. A part with nothing in it is left out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from campaigns.log.facts import Ending, Fact, Happened, Named, stored_name
from campaigns.log.shown_rolls import ShownInsight
from campaigns.viewer import Viewer
from characters.queries.names import head_count, listed
from characters.wording import counted
from downtime.models import Occasion
from journal.text.escaping import escaped
from rulebook.health import State
from screens.queries.recaps.happenings import OF_A_PURSE, Happenings
from screens.queries.recaps.naming import Rows

MOST_NAMES = 8
"""In one list of foes, places or things. Those who are hurt are all named."""
MOST_TESTS = 6
FIGHTS: dict[str, str] = {
    Ending.WON: "In “{fight}”, {who} beat {others}.",
    Ending.LOST: "In “{fight}”, {who} lost to {others}.",
    Ending.UNDECIDED: "In “{fight}”, {who} fought {others}, and neither side won.",
}
FIGHT_GOING_ON = "In “{fight}”, {who} took on {others}. That fight is not over."
THREAD_STATES = {"open": "is still open", "resolved": "is resolved", "dropped": "is dropped"}

Identity = tuple[str, int | str]


def _identity(named: Named) -> Identity:
    return named.model, named.row_id or named.name


def _once_each(all_named: Iterable[Named | None]) -> list[Named]:
    """In the order that they first came, each under their latest name."""
    return list({_identity(named): named for named in all_named if named}.values())


def _by_thing(facts: list[Fact]) -> Iterator[tuple[Named, list[Fact]]]:
    groups = defaultdict(list)
    for fact in facts:
        if fact.what:
            groups[_identity(fact.what)].append(fact)
    for named in _once_each(fact.what for fact in facts):
        yield named, groups[_identity(named)]


def _by_person(facts: list[Fact]) -> Iterator[tuple[Named, list[Fact]]]:
    groups = defaultdict(list)
    for fact in facts:
        for named in fact.who:
            groups[_identity(named)].append(fact)
    for named in _once_each(named for fact in facts for named in fact.who):
        yield named, groups[_identity(named)]


def _shortened(words: list[str]) -> str:
    if len(words) > MOST_NAMES + 1:
        words = [*words[:MOST_NAMES], f"{len(words) - MOST_NAMES} more"]
    return listed(words)


def _times(name: str, count: int) -> str:
    if count > 1:
        return f"{name} × {count}"
    return name


def _the_party(named_already: bool) -> str:
    """No paragraph opens with "They"."""
    return "They" if named_already else "The party"


def _bullets(lead: str, items: Iterable[str]) -> str:
    if bullets := [f"- {item}" for item in dict.fromkeys(items)]:
        return "\n".join([lead, "", *bullets])
    return ""


class Writer:
    def __init__(self, viewer: Viewer, happenings: Happenings, rows: Rows, name: Callable[[Named], str]) -> None:
        self.viewer = viewer
        self.happenings = happenings
        self.rows = rows
        self.name = name

    def paragraphs(self) -> list[str]:
        found = [
            " ".join([*self._journeys(), *self._days(), *self._meetings()]),
            *self._fights(),
            " ".join(self._injuries()),
            " ".join([*self._purses(), *self._insights()]),
            " ".join(self._discoveries()),
            _bullets("The party learned:", (escaped(fact.words) for fact in self.happenings.of(Happened.HEARD))),
            _bullets("Put to the test:", self._tests()),
            " ".join(self._threads()),
            _bullets("Noted:", map(escaped, self.happenings.jottings)),
        ]
        return [paragraph for paragraph in found if paragraph]

    def _names(self, all_named: Iterable[Named | None]) -> str:
        return _shortened(self._each_name(all_named))

    def _fighters(self, all_named: Iterable[Named]) -> str:
        return _shortened(head_count(self._each_name(all_named)))

    def _each_name(self, all_named: Iterable[Named | None]) -> list[str]:
        names = Counter(map(self.name, _once_each(all_named)))
        return [_times(name, count) for name, count in names.items()]

    def _journeys(self) -> Iterator[str]:
        journeys = self.happenings.of(Happened.WENT)
        if places := self._names(fact.what for fact in journeys if not fact.amount):
            yield f"The party went to {places}."
        if journeys and journeys[-1].amount:
            yield f"{_the_party(named_already=bool(places))} set out for {self._names([journeys[-1].what])}."

    def _days(self) -> Iterator[str]:
        if days := sum(fact.amount for fact in self.happenings.of(Happened.DAYS_PASSED)):
            yield f"{counted(days, 'day')} passed."
        for occasion in _once_each(fact.what for fact in self.happenings.of(Happened.OCCASION)):
            yield f"The day came for “{self.name(occasion)}”."

    def _meetings(self) -> Iterator[str]:
        if people := self._names(named for fact in self.happenings.of(Happened.MET) for named in fact.who):
            yield f"{_the_party(named_already=bool(self.happenings.of(Happened.WENT)))} met {people}."

    def _fights(self) -> Iterator[str]:
        for fight, facts in _by_thing(self.happenings.of(Happened.FOUGHT)):
            who = self._fighters(named for fact in facts for named in fact.who)
            others = self._fighters(named for fact in facts for named in fact.others)
            # The winner of a bout may be named before its fight ends, with both still standing.
            decided = [fact for fact in facts if fact.words in (Ending.WON, Ending.LOST)]
            sentence = FIGHTS.get((decided or facts)[-1].words, FIGHT_GOING_ON)
            if not (who and others):
                sentence = "There was a fight, “{fight}”."
            yield sentence.format(fight=escaped(fight.name), who=who, others=others)

    def _injuries(self) -> Iterator[str]:
        """The party first. Those who fared alike share a sentence."""
        hurt = sorted(
            _by_person(self.happenings.of(Happened.HURT)), key=lambda pair: not self.rows.is_in_the_party(pair[0])
        )
        fates = defaultdict(list)
        for named, facts in hurt:
            fates[self.rows.is_in_the_party(named), _fate(facts)].append(self.name(named))
        for (_, fate), names in fates.items():
            if len(names) > 1:
                fate = f"each {fate}" if fate.startswith("took") else fate
            yield f"{listed(names)} {fate}."

    def _purses(self) -> Iterator[str]:
        facts = [fact for fact in self.happenings.facts if fact.happened in OF_A_PURSE]
        purses = [("The party", [fact for fact in facts if not fact.who])]
        purses += [(self.name(named), own) for named, own in _by_person(facts)]
        for holder, own in purses:
            if deals := list(self._deals(Happenings(own))):
                yield f"{holder} {_in_a_row(deals)}."

    def _deals(self, own: Happenings) -> Iterator[str]:
        def total(happened: Happened) -> int:
            return sum(fact.amount for fact in own.of(happened))

        coins = self.viewer.coins
        things: Counter[str] = Counter()
        for fact in own.of(Happened.GOT):
            things[escaped(fact.words)] += fact.amount
        gains = [_times(name, count) for name, count in things.items()]
        if loot := total(Happened.LOOTED):
            gains.insert(0, coins(loot))
        if gains:
            yield f"gained {_shortened(gains)}"
        if spent := total(Happened.BOUGHT):
            wares = dict.fromkeys(escaped(fact.words) or "other things" for fact in own.of(Happened.BOUGHT))
            if list(wares) == ["other things"]:
                yield f"spent {coins(spent)}"
            else:
                yield f"spent {coins(spent)} on {_shortened(list(wares))}"
        if sold := total(Happened.SOLD):
            yield f"sold goods for {coins(sold)}"
        if net := total(Happened.BET):
            verb = "won" if net > 0 else "lost"
            yield f"{verb} {coins(abs(net))} on bets"

    def _insights(self) -> Iterator[str]:
        by_skill: dict[tuple[Named, str], list[ShownInsight]] = defaultdict(list)
        for named, insight in self.happenings.insights:
            by_skill[named, insight.skill].append(insight)
        for (named, skill), insights in by_skill.items():
            sentence = f"{self.name(named)} had a Flash of Insight in {escaped(skill)}"
            if any(insight.raises_the_rank for insight in insights):
                sentence += f", and is now {insights[-1].rank.label}"
            yield f"{sentence}."

    def _discoveries(self) -> Iterator[str]:
        """Each thing is named once: being there or meeting it says more than being shown it, and that than hearing."""
        visited = [fact.what for fact in self.happenings.of(Happened.WENT) if fact.what]
        met = [named for fact in self.happenings.of(Happened.MET) for named in fact.who]
        came = [fact.what for fact in self.happenings.of(Happened.OCCASION) if fact.what]
        told_of = set(map(_identity, visited + met + came))
        if handouts := self._names(named for named in self.happenings.handouts if _identity(named) not in told_of):
            yield f"The party was shown {handouts}."
        told_of.update(map(_identity, self.happenings.handouts))
        learned = _once_each(fact.what for fact in self.happenings.of(Happened.LEARNED_OF))
        news = [thing for thing in learned if _identity(thing) not in told_of]
        occasions = [thing for thing in news if thing.model == stored_name(Occasion)]
        if things := self._names(thing for thing in news if thing not in occasions):
            yield f"{_the_party(named_already=bool(handouts))} heard of {things}."
        if occasions:
            titles = [f"“{self.name(occasion)}”" for occasion in occasions]
            yield f"On the calendar: {_shortened(titles)}."

    def _tests(self) -> Iterator[str]:
        """The last try at each purpose. If those are many, the criticals and then the latest."""
        attempts = [roll.attempt for roll in self.happenings.tests if roll.attempt]
        last_tries = list({(attempt.who, attempt.purpose): attempt for attempt in attempts}.values())
        mattered = sorted(last_tries, key=lambda attempt: attempt.critical)[-MOST_TESTS:]
        for attempt in last_tries:
            if attempt in mattered:
                outcome = "succeeded" if attempt.succeeded else "failed"
                yield f"“{escaped(attempt.purpose)}”: {escaped(attempt.who)} {outcome}."

    def _threads(self) -> Iterator[str]:
        opened = []
        for named, facts in _by_thing(self.happenings.of(Happened.THREAD)):
            thread = self.rows.get(named)
            if not thread:
                continue
            changes = []
            moves = [fact for fact in facts if not fact.words]
            if moves and thread.steps and moves[0].before != moves[-1].amount:
                steps = f"{thread.steps} {escaped(thread.unit)}".strip()
                changes.append(f"went from {moves[0].before} to {moves[-1].amount} of {steps}")
            if states := [THREAD_STATES[fact.words] for fact in facts if fact.words in THREAD_STATES]:
                changes.append(states[-1])
            if changes == [THREAD_STATES["open"]]:
                opened.append(f"“{self.name(named)}”")
            elif changes:
                yield f"“{self.name(named)}” {_in_a_row(changes)}."
        if opened:
            yield f"Left open: {listed(opened)}."


def _fate(facts: list[Fact]) -> str:
    """What became of someone who was hurt, in words that suit one person or several."""
    states = [fact.words for fact in facts]
    if states[-1] == State.DEAD:
        return "died"
    if State.DEAD in states:
        return "came back from the dead"
    count = sum(fact.amount for fact in facts)
    if not count:
        return "fell unconscious"
    fate = "took an injury" if count == 1 else f"took {count} injuries"
    if State.UNCONSCIOUS in states:
        fate += " and fell unconscious"
    return fate


def _in_a_row(clauses: list[str]) -> str:
    """Unlike names, clauses may have an "and" of their own."""
    if len(clauses) == 1:
        return clauses[0]
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
