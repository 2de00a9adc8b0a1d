"""The one way to write. Every change to a game runs inside `acting`."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from typing import Any, ClassVar

from django.db import models, transaction

from campaigns.live import tokens
from campaigns.live.hub import hub
from campaigns.log import play
from campaigns.log.facts import Fact
from campaigns.log.shown_rolls import ShownInsight, ShownRoll
from campaigns.log.triggers import recording
from campaigns.models import Campaign, Change, Event, Line, Member, Subject, stored_name
from campaigns.viewer import Viewer
from rulebook.dice import Die
from rulebook.errors import RuleError
from rulebook.working import Sum

UNDO_DEPTH = 500


@dataclass(frozen=True)
class Audience:
    gm: bool = True
    players: bool = False
    player_id: int | None = None
    has_twin: bool = False
    """Players are told the same in another line, with less in it."""


GM = Audience()
GM_IN_FULL = Audience(has_twin=True)
EVERYONE = Audience(players=True)


chance: random.Random = random.SystemRandom()


def fair_die(sides: int) -> int:
    return chance.randint(1, sides)


class Repeated(Exception):
    """The same request was sent before. `event` is what it did."""

    def __init__(self, event: Event) -> None:
        self.event = event


@dataclass(kw_only=True)
class Action(Viewer):
    """The actor's view of a locked campaign, with dice to roll and a log to write in."""

    event: Event
    die: Die = fair_die
    lines: list[tuple[Line, list[Subject]]] = field(default_factory=list)
    refusal: RuleError | None = None
    """Raised as the action ends, unless a rule has refused it in better words by then."""

    may_cache: ClassVar[bool] = False

    @property
    def version_before(self) -> int:
        """The campaign's version before this action raised it. A preview carries it, and its confirmation checks it."""
        return self.campaign.version - 1

    def die_for(self, *purpose: object) -> Die:
        """Dice that follow from the campaign's secret seed, the day and the purpose, so a preview is exact."""
        seeded = random.Random(repr((self.campaign.seed, self.today, *purpose)))
        return lambda sides: seeded.randint(1, sides)

    def mark_not_undoable(self) -> None:
        """Say that this action writes what has no undo records, such as a player's link, and so offers no undo."""
        self.event.undoable = False

    def mark_as_reveal(self) -> None:
        """Say that this action tells players a secret. If it is taken back, they lose every line of it."""
        self.event.is_reveal = True

    def tell(
        self,
        kind: str,
        text: str,
        to: Audience = GM,
        *,
        about: Iterable[models.Model] = (),
        working: Iterable[Sum] = (),
        roll: ShownRoll | None = None,
        insight: ShownInsight | None = None,
        facts: Iterable[Fact] = (),
    ) -> None:
        """Add a line to the log. Its `kind` is one of `screens.forms.LOG_KINDS`; it joins the history of `about`.

        A recap retells its `facts`. If the `working` has secret terms, the GM gets a line of their own that names them.
        """
        working = list(working)
        has_players = to.players or to.player_id is not None
        if to.gm and has_players and any(total.has_secrets for total in working):
            about = list(about)
            self.tell(kind, text, GM_IN_FULL, about=about, working=working, roll=roll, insight=insight)
            to = replace(to, gm=False)
        line = Line(
            campaign=self.campaign,
            event=self.event,
            day=self.today,
            kind=kind,
            text=text,
            working=[_as_stored(total.shown(to_gm=not has_players)) for total in working],
            facts=[asdict(fact) for fact in facts],
            to_gm=to.gm,
            to_players=to.players,
            to_player_id=to.player_id,
            has_twin=to.has_twin,
        )
        if roll:
            line.shown_roll = asdict(roll)
        if insight:
            line.shown_insight = asdict(insight)
        subjects = {(stored_name(row), row.pk) for row in about}
        self.lines.append((line, [Subject(line=line, model=model, row_id=pk) for model, pk in subjects]))

    def add_to_history_of(self, row: models.Model) -> None:
        """Make every line that has been told so far about this row too."""
        model = stored_name(row)
        for line, subjects in self.lines:
            if not any(subject.model == model and subject.row_id == row.pk for subject in subjects):
                subjects.append(Subject(line=line, model=model, row_id=row.pk))


def _as_stored(total: Sum) -> dict[str, Any]:
    terms = [{"label": term.label, "value": term.value, "ruling": term.ruling} for term in total.terms]
    return {"label": total.label, "terms": terms, "value": total.value}


LAST_STEPS: list[Callable[[Action], None]] = []
"""Run as each action ends, and undone with it. They let an app follow what the apps below it did."""


@contextmanager
def acting(member: Member, key: str = "", fingerprint: str = "") -> Iterator[Action]:
    """Lock the campaign, act once, keep undo records, write the log, and wake open pages after the commit.

    Any exception, such as a `RuleError`, takes everything back and spends no key.
    """
    with transaction.atomic():
        # Raising the version takes the lock. It comes before any read of game rows, so two actions never
        # work from the same old state, and two sends of one key never both find it unspent.
        if not Campaign.objects.filter(pk=member.campaign_id).update(version=models.F("version") + 1):
            raise RuleError("This campaign has just been deleted.")
        campaign = Campaign.objects.select_related("rules", "calendar").get(pk=member.campaign_id)
        require_unspent(member, key, fingerprint)
        event = campaign.events.create(
            undoable=True,
            number=campaign.version,
            actor=member,
            day=campaign.calendar.today,
            key=key,
            fingerprint=fingerprint,
        )
        action = Action(campaign, member, event=event)
        with recording(campaign.pk, event.pk):
            yield action
            for step in LAST_STEPS:
                step(action)
        if action.refusal:
            raise action.refusal
        _finish(action)
        transaction.on_commit(hub.wake)


def require_unspent(member: Member, key: str, fingerprint: str) -> None:
    """Raise `Repeated` if this very request has acted, and refuse another that has its key."""
    if not key:
        return
    # The index of keys leaves out the empty ones, and is used only by a query that does too.
    first = Event.objects.exclude(key="").filter(campaign=member.campaign_id, key=key).first()
    if not first:
        return
    if first.fingerprint != fingerprint or first.actor_id != member.pk:
        raise RuleError("This form was already sent with other values. Check the log, then send it again.")
    raise Repeated(first)


@contextmanager
def previewing(member: Member) -> Iterator[Action]:
    """The real action, rolled back. What it would tell is in its `lines`."""
    with transaction.atomic():
        with acting(member) as action:
            yield action
        transaction.set_rollback(True)


def _finish(action: Action) -> None:
    Line.objects.bulk_create(line for line, _ in action.lines)
    Subject.objects.bulk_create(subject for _, subjects in action.lines for subject in subjects)
    event = action.event
    event.day = action.today
    event.save()
    latest_play = action.campaign.latest_play
    if any(play.is_play(line.kind, line.to_players) for line, _ in action.lines):
        latest_play = play.latest([*latest_play, event.number])
    campaign = Campaign.objects.filter(pk=action.campaign.pk)
    campaign.update(tokens=tokens.renewed(action.campaign, event), latest_play=latest_play)
    if event.number > UNDO_DEPTH:
        expired = action.campaign.events.filter(number=event.number - UNDO_DEPTH)
        Change.objects.filter(event__in=expired).delete()
        expired.update(undoable=False)
