"""Undo, redo and rewind. Each is an action like any other, so each can be undone."""

from django.db.models import QuerySet

from campaigns.action import UNDO_DEPTH, Action, Audience
from campaigns.models import Change, Event, Line, Subject
from campaigns.restore import InTheWay, restore
from rulebook.errors import RuleError


def undo(action: Action, event: Event) -> None:
    """Take back one event, if nothing done since is in the way."""
    _require_records(event)
    if event.undone:
        raise RuleError("That is already undone.")
    if event.day != action.today:
        raise RuleError("The date has changed since then, so that cannot be undone alone. Rewind to it from the log.")
    try:
        restore(event.changes.order_by("-pk"))
    except InTheWay as obstacle:
        raise RuleError(f"{_name(obstacle, event)} Undo that first, or rewind from the log.") from None
    action.event.is_writing = event.is_writing
    action.event.is_undo = not event.is_undo
    _took_back(action, [event])
    _retell(action, "Redone" if event.is_undo else "Undone", _origins(event))


def latest(action: Action) -> Event:
    """The last change to the game that stands. Asking again and again walks back through them."""
    standing = action.campaign.events.filter(undoable=True, undone=False, is_undo=False, is_writing=False)
    if not (event := standing.exclude(pk=action.event.pk).order_by("-number").first()):
        raise RuleError("There is nothing to undo.")
    return event


def rewound_by(event: Event) -> QuerySet[Event]:
    """What a rewind to just before this event takes back, latest first. Notes written since are kept."""
    since = Event.objects.filter(campaign_id=event.campaign_id, number__gte=event.number)
    return since.filter(undoable=True, is_writing=False).order_by("-number")


def rewind(action: Action, event: Event) -> None:
    _require_records(event)
    events = list(rewound_by(event).exclude(pk=action.event.pk))
    if not events:
        raise RuleError("Only notes were written since then, and a rewind keeps those.")
    try:
        restore(Change.objects.filter(event__in=events).order_by("-pk"), keep_later_values=True)
    except InTheWay as obstacle:
        raise RuleError(f"{_name(obstacle, event)} Undo that first.") from None
    action.event.is_undo = True
    action.tell("undo", f"Rewound to before: {_summary(event)}")
    _took_back(action, events)
    _retell(action, "Undone", [one.number for one in events if not one.undone and not one.reverts], to_gm=False)


def _require_records(event: Event) -> None:
    if not event.undoable:
        raise RuleError(f"Only the last {UNDO_DEPTH} changes to the game, since the last upgrade, can be taken back.")


def _took_back(action: Action, events: list[Event]) -> None:
    """Mark the events as undone, and so what they had undone as standing again, and so on down."""
    action.event.reverts = [event.number for event in events]
    action.campaign.calendar.refresh_from_db()
    reverts = dict(action.campaign.events.filter(undoable=True).exclude(reverts=[]).values_list("number", "reverts"))
    flipped = set(action.event.reverts)
    for number in sorted(reverts, reverse=True):
        if number in flipped:
            flipped ^= set(reverts[number])
    affected = action.campaign.events.filter(number__in=flipped)
    standing = list(affected.filter(undone=True).values_list("pk", flat=True))
    affected.update(undone=True)
    affected.filter(pk__in=standing).update(undone=False)


def _origins(event: Event) -> list[int]:
    """The plain actions at the end of a chain of undos and redos, or of a rewind."""
    while len(event.reverts) == 1:
        event = Event.objects.get(campaign_id=event.campaign_id, number=event.reverts[0])
    return list(event.reverts) or [event.number]


def _retell(action: Action, verb: str, numbers: list[int], to_gm: bool = True) -> None:
    """Tell each viewer the first thing that they were told of each event, and nothing that they were not."""
    lines = Line.objects.filter(event__campaign=action.campaign, event__number__in=numbers).exclude(kind="undo")
    told: set[tuple[int, object]] = set()
    for line in lines.order_by("-event_id", "pk").prefetch_related("subjects"):
        event = line.event_id
        all_told = (event, "players") in told
        to = Audience(
            gm=to_gm and line.to_gm and (event, "gm") not in told,
            players=line.to_players and not all_told,
            player_id=None if all_told or (event, line.to_player_id) in told else line.to_player_id,
        )
        if to.gm or to.players or to.player_id:
            told |= {(event, who) for who in (to.gm and "gm", to.players and "players", to.player_id) if who}
            action.tell("undo", f"{verb}: {line.text}", to)
            retold, subjects = action.lines[-1]
            subjects += [Subject(line=retold, model=one.model, row_id=one.row_id) for one in line.subjects.all()]


def _summary(event: Event) -> str:
    line = event.lines.filter(to_gm=True).order_by("pk").first()
    return line.text if line else "a later action"


def _name(obstacle: InTheWay, event: Event) -> str:
    later = Change.objects.filter(event__campaign_id=event.campaign_id, event__number__gt=event.number)
    later = later.filter(event__undone=False, event__is_undo=False).select_related("event").order_by("-pk")
    tables = {table for table, _ in obstacle.rows} or set(event.changes.values_list("table_name", flat=True))
    for change in later.filter(table_name__in=tables).defer("old", "new"):
        # With no row to blame, a unique value was taken, by some later row of the same table.
        if not obstacle.rows or (change.table_name, change.row_id) in obstacle.rows:
            return f"This came later and is in the way: “{_summary(change.event)}”"
    return "A later undo is in the way."
