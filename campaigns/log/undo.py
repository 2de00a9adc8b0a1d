"""Undo, redo and rewind. Each is an action like any other, so each can be undone."""

from collections import Counter, defaultdict

from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns.log import invariants
from campaigns.log.action import UNDO_DEPTH, Action, Audience
from campaigns.log.queries import PREP
from campaigns.log.redating import redate_log
from campaigns.log.reliance import EXPOSURES, RELIANCES
from campaigns.log.undo_replay import InTheWay, restore
from campaigns.models import Change, Event, Line, Subject
from rulebook.errors import RuleError
from rulebook.month_changes import MonthChange


def undo(action: Action, event: Event) -> None:
    """Take back one event, if nothing done since is in the way."""
    _require_records(event)
    if event.undone:
        raise RuleError("That is already undone.")
    if event.day != action.today:
        raise RuleError("The date has changed since then, so that cannot be undone alone. Rewind to it from the log.")
    later = _standing_since(action, event)
    try:
        _require_no_reliance(event, later)
        _restore_soundly(action, [event], later)
    except InTheWay as obstacle:
        raise RuleError(_refusal(obstacle, later, "Undo that first, or rewind from the log.")) from None
    action.event.is_writing = event.is_writing
    action.event.is_undo = not event.is_undo
    _reload_calendar(action)
    _mark_undone(action, [event])
    _retell(action, "Redone" if event.is_undo else "Undone", origins(event))


def latest(action: Action, noticed: int | None = None) -> Event:
    """The last change to the game that stands. Asking again and again walks back through them.

    Saved notes are passed over, unless their notice is still showing (`noticed`) and nobody has changed the game since.
    """
    standing = action.campaign.events.filter(undoable=True, undone=False, is_undo=False).exclude(pk=action.event.pk)
    wanted = Q(is_writing=False)
    if noticed:
        wanted |= Q(number=noticed)
    candidates = standing.filter(wanted).order_by("-number")
    while event := candidates.first():
        if not is_spent_redo(event):
            return event
        candidates = candidates.filter(number__lt=event.number)
    raise RuleError("There is nothing to undo.")


def is_spent_redo(event: Event) -> bool:
    """Whether all that it brought back has since been undone another way, so that it has nothing left to undo."""
    if not event.reverts:
        return False
    return not Event.objects.filter(campaign_id=event.campaign_id, number__in=origins(event), undone=False).exists()


def rewound_by(event: Event) -> QuerySet[Event]:
    """What a rewind to just before this event takes back, latest first.

    What was written since is kept, unless it was written on something that goes, such as notes on a new NPC.
    """
    since = Event.objects.filter(campaign_id=event.campaign_id, number__gte=event.number, undoable=True)
    return since.filter(Q(is_writing=False) | Q(pk__in=_writing_on_new_rows(since))).order_by("-number")


def _writing_on_new_rows(events: QuerySet[Event]) -> set[int]:
    """The ids of those events that wrote on a row which play made among them, and which was not there before."""
    # Lists, not subqueries: with stale statistics PostgreSQL has taken minutes over the nested form.
    changes = Change.objects.filter(event__in=list(events.values_list("pk", flat=True)))
    writings = changes.filter(event__is_writing=True)
    writers = defaultdict(set)
    for table, row_id, event_id in writings.values_list("table_name", "row_id", "event"):
        writers[table, row_id].add(event_id)
    found = set()
    candidates = changes.filter(table_name__in={table for table, _ in writers}, row_id__in={pk for _, pk in writers})
    history = candidates.order_by("pk").annotate(is_making=Q(old__isnull=True, event__is_writing=False))
    for table, row_id, is_making in history.values_list("table_name", "row_id", "is_making"):
        event_ids = writers.pop((table, row_id), set())  # Only a row's first change says if it is new.
        if is_making:
            found |= event_ids
    return found


def exposed_by_rewind(event: Event, rewound: list[Event]) -> set[int]:
    """The ids of the events that a rewind keeps, and whose words it would show to more players.

    That is a warning and no refusal, since words saved on an earlier day cannot be undone to clear the way.
    """
    since = Event.objects.filter(campaign_id=event.campaign_id, number__gt=event.number, undoable=True, undone=False)
    kept = [later for later in since.filter(is_writing=True) if later.stands_since(event.number)]
    written = Change.objects.filter(event__in=set(kept) - set(rewound)).order_by("pk")
    if not written:
        return set()
    undone = list(Change.objects.filter(event__in=rewound).order_by("pk"))
    causes = [cause for check in EXPOSURES for breach in check(undone, written) for cause in breach.causes]
    return {change.event_id for change in written if invariants.any_match([change], causes)}


def rewind_as_shown(action: Action, event: Event, version: str) -> None:
    """`version` is the campaign's when the GM was shown what would go. Nothing done since is taken back unseen."""
    if version != str(action.version_before):
        if event.undone:
            raise RuleError("That has been taken back already. Nothing more was rewound.")
        raise RuleError("Something happened while this list was open. Look it over again, then rewind.")
    rewind(action, event)


def rewind(action: Action, event: Event) -> None:
    _require_records(event)
    events = list(rewound_by(event).exclude(pk=action.event.pk))
    if not events:
        raise RuleError("Only notes were written since then, and a rewind keeps those.")
    kept = [later for later in _standing_since(action, event) if later not in events]
    try:
        _restore_soundly(action, events, kept, keep_later_values=True)
    except InTheWay as obstacle:
        raise RuleError(_refusal(obstacle, kept, "Undo that first.")) from None
    action.event.is_undo = True
    _reload_calendar(action)
    action.tell("undo", f"Rewound to before: {_summary(event)}")
    _mark_undone(action, events)
    _retell(action, "Undone", [gone.number for gone in events if not gone.undone and not gone.reverts], to_gm=False)


def _require_records(event: Event) -> None:
    if not event.undoable:
        raise RuleError(f"Only the last {UNDO_DEPTH} changes to the game, since the last upgrade, can be taken back.")


def _require_no_reliance(event: Event, later: list[Event]) -> None:
    if not later:
        return
    undone = list(event.changes.order_by("pk"))
    since = Change.objects.filter(event__in=later).order_by("pk")
    for check in RELIANCES:
        for breach in check(undone, since):
            raise InTheWay(breach.causes, breach.words)


def _standing_since(action: Action, event: Event) -> list[Event]:
    """The later events whose writes stand."""
    since = action.campaign.events.filter(number__gt=event.number, undoable=True, undone=False)
    return [later for later in since.exclude(pk=action.event.pk) if later.stands_since(event.number)]


def _restore_soundly(action: Action, events: list[Event], later: list[Event], keep_later_values: bool = False) -> None:
    """Restore what the events changed, unless that and the `later` ones together break an invariant of the game."""
    changes = list(Change.objects.filter(event__in=events).order_by("-pk"))
    if not later:  # The game goes back to just how it once was.
        restore(changes, keep_later_values)
        return
    with transaction.atomic():
        restore(changes, keep_later_values)
        after = invariants.breaches(action.campaign.pk)
        if not after:
            return
        transaction.set_rollback(True)
    if breach := invariants.first_new(invariants.breaches(action.campaign.pk), after):
        raise InTheWay(breach.causes, breach.words)
    restore(changes, keep_later_values)  # Every breach was there already.


def _reload_calendar(action: Action) -> None:
    """If other months have come back, the log is dated by them."""
    calendar = action.campaign.calendar
    months = calendar.months
    calendar.refresh_from_db()
    if calendar.months != months:
        redate_log(action.campaign, MonthChange(months, calendar.months))


def _mark_undone(action: Action, events: list[Event]) -> None:
    """Mark the events as undone, and so what they had undone as standing again, and so on down."""
    action.event.reverts = [event.number for event in events]
    reverts = dict(action.campaign.events.filter(undoable=True).exclude(reverts=[]).values_list("number", "reverts"))
    flipped = set(action.event.reverts)
    for number in sorted(reverts, reverse=True):
        if number in flipped:
            flipped ^= set(reverts[number])
    affected = action.campaign.events.filter(number__in=flipped)
    standing = list(affected.filter(undone=True).values_list("pk", flat=True))
    affected.update(undone=True)
    affected.filter(pk__in=standing).update(undone=False)


def origins(event: Event) -> list[int]:
    """The plain actions at the end of a chain of undos and redos, or of a rewind."""
    while len(event.reverts) == 1:
        event = Event.objects.get(campaign_id=event.campaign_id, number=event.reverts[0])
    return list(event.reverts) or [event.number]


def _retell(action: Action, verb: str, numbers: list[int], to_gm: bool = True) -> None:
    """Tell each viewer the first thing that they were told of each event, and nothing that they were not.

    Players hear nothing more of a reveal. Its own lines leave their log, and come back with a redo.
    """
    lines = Line.objects.filter(event__campaign=action.campaign, event__number__in=numbers).exclude(kind="undo")
    told: dict[int, set[int | str]] = defaultdict(set)
    in_order = list(lines.order_by("-event_id", "pk").select_related("event").prefetch_related("subjects"))
    public_rolls = Counter(line.event_id for line in in_order if line.to_players and line.roll)
    for line in in_order:
        new_hearers = _hearers(line) - told[line.event_id]
        if not to_gm:
            new_hearers.discard("gm")
        if "players" in told[line.event_id] or line.event.is_reveal:
            new_hearers &= {"gm"}
        if not new_hearers:
            continue
        told[line.event_id] |= new_hearers
        player_id = line.to_player_id if line.to_player_id in new_hearers else None
        audience = Audience(gm="gm" in new_hearers, players="players" in new_hearers, player_id=player_id)
        text = f"{verb}: {line.text}"
        if public_rolls[line.event_id] > 1:
            text = f"{verb}: {public_rolls[line.event_id]} rolls at once, beginning with: {line.text}"
        action.tell(PREP if line.kind == PREP else "undo", text, audience)
        retold, subjects = action.lines[-1]
        subjects += [Subject(line=retold, model=about.model, row_id=about.row_id) for about in line.subjects.all()]


def _hearers(line: Line) -> set[int | str]:
    """Any of "gm", "players" for all of those, and one player's id."""
    hearers: set[int | str] = set()
    if line.to_gm:
        hearers.add("gm")
    if line.to_players:
        hearers.add("players")
    if line.to_player_id:
        hearers.add(line.to_player_id)
    return hearers


def _summary(event: Event) -> str:
    line = event.lines.filter(to_gm=True).order_by("pk").first()
    if not line:
        return "a later action"
    return line.text


def _refusal(obstacle: InTheWay, later: list[Event], advice: str) -> str:
    """Name the latest of the later events that made a write which is in the way."""
    sentences = ["Something that came later is in the way."]
    changes = Change.objects.filter(event__in=later, table_name__in={cause.table for cause in obstacle.causes})
    for change in changes.order_by("-pk"):
        if invariants.any_match([change], obstacle.causes):
            sentences = [f"This came later and is in the way: “{_summary(change.event)}”"]
            break
    sentences.append(advice)
    if obstacle.otherwise:
        sentences.append(f"Otherwise {obstacle.otherwise}.")
    return " ".join(sentences)
