"""The GM sees days pass before they do. A preview is the real action, rolled back; confirming it runs that again."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.log.action import Action, previewing
from campaigns.models import stored_name
from campaigns.viewer import Viewer
from characters.actions.daily_dice import DailyDice
from characters.actions.season import Decision, Season
from characters.crests import Crest
from characters.models import Character
from downtime.actions.days import pass_days
from rulebook.downtime import MONTH, WEEK
from rulebook.errors import RuleError
from threads.models import Thread

ANSWER_PREFIX = "answer-"
"""With the key of a decision or of real dice, it names the field that answers it."""

NAMED_SPANS = {1: "The night has", WEEK: "The week has", MONTH: "The month has"}


@dataclass(frozen=True)
class TimeToPass:
    days: int | None
    """None is until the next thing happens."""
    start: int | None
    """The day on which the GM asked, if the form or the link says."""
    answers: Mapping[str, str]


@dataclass(frozen=True)
class Summary:
    """What the days come to for one purse or character."""

    text: str
    crest: Crest | None


@dataclass(frozen=True)
class MovedTrack:
    thread: Thread
    """As the days leave it."""
    filled_before: int


@dataclass(frozen=True)
class Preview:
    days_asked: int | None
    start: int
    end: int
    version: int
    """The campaign's. A confirmation names its preview by this."""
    decisions: list[Decision]
    real_dice: list[DailyDice]
    summaries: list[Summary]
    tracks: list[MovedTrack]
    happenings: list[tuple[int, str]]
    """Each with its day, in order."""

    @property
    def days_passed(self) -> int:
        return self.end - self.start

    @property
    def digests(self) -> list[str]:
        return [summary.text for summary in self.summaries]

    @property
    def has_typed_dice(self) -> bool:
        return any(dice.typed for dice in self.real_dice)


def preview(viewer: Viewer, asked: TimeToPass) -> Preview:
    with previewing(viewer.member) as action:
        start = action.today
        _require_same_day(action, asked.start)
        filling = list(Thread.objects.filling_by_days(action.campaign))
        season = pass_days(action, asked.days, asked.answers)
        tracks = _moved(filling)
    _headline, *lines = [line for line, _ in action.lines if line.to_gm]
    told = [(line.day, line.text) for line in lines if line.kind != "digest"]
    return Preview(
        days_asked=asked.days,
        start=start,
        end=action.today,
        version=action.version_before,
        decisions=list(season.decisions.values()),
        real_dice=list(season.real_dice.values()),
        summaries=_summaries(action, season),
        tracks=tracks,
        happenings=sorted(told + season.fell_due, key=lambda happening: happening[0]),
    )


def _moved(before: list[Thread]) -> list[MovedTrack]:
    """Those that fill come first."""
    now = Thread.objects.in_bulk([thread.pk for thread in before])
    moved = [MovedTrack(now[was.pk], was.filled) for was in before if now[was.pk].filled != was.filled]
    return sorted(moved, key=lambda track: not track.thread.is_full)


def _summaries(action: Action, season: Season) -> list[Summary]:
    summaries = []
    for line, subjects in action.lines:
        if line.to_gm and line.kind == "digest":
            about = [season.characters[row.row_id] for row in subjects if row.model == stored_name(Character)]
            summaries.append(Summary(line.text, about[0].crest if len(about) == 1 else None))
    return summaries


def confirm(action: Action, asked: TimeToPass, version: int | None) -> None:
    """Refused unless nothing has changed since the preview, and all that it asked is answered."""
    _require_fresh(action, asked.start, version)
    season = pass_days(action, asked.days, asked.answers)
    for decision in season.decisions.values():
        if not decision.answer:
            raise RuleError("Decide this first.", ANSWER_PREFIX + decision.key)
    for dice in season.real_dice.values():
        if dice.problem:
            raise RuleError(dice.problem, ANSWER_PREFIX + dice.key)


def _require_fresh(action: Action, start: int | None, version: int | None) -> None:
    """A preview's version also tells the day on which it was made."""
    if start is None and version is not None:
        start = action.campaign.events.filter(number=version).values_list("day", flat=True).first()
    _require_same_day(action, start)
    if version != action.version_before:
        raise RuleError("Something changed while the preview was open. It is up to date now: look again, and confirm.")


def _require_same_day(action: Action, start: int | None) -> None:
    """A preview is of the days from its `start`. Once the date has moved, it never slides on to the next days."""
    if start is None or start == action.today:
        return
    if start > action.today:
        raise RuleError(f"The date has gone back to {action.date()} since this preview, so no time passes.")
    passed = action.today - start
    span = NAMED_SPANS.get(passed, f"{passed} days have")
    raise RuleError(f"{span} passed already, and it is {action.date()}. No more time passes.")
