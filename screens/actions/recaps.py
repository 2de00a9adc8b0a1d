"""Ending the evening, and sharing its recap."""

from campaigns.log import undo
from campaigns.log.action import EVERYONE, GM, Action
from campaigns.models import Line
from journal.actions import evenings
from journal.actions import pages as page_actions
from journal.models import LONGEST_TITLE, Evening, Page
from journal.queries.evenings import last_ending
from rulebook.errors import RuleError
from screens.actions import showing
from screens.queries import on_show
from screens.queries.recaps import drafting, stretches


def end_evening(action: Action, since: int, shares: bool, tells_personal: bool) -> Evening:
    """`since` is the `last_ending` that the GM's screen knew of, so that two screens do not end two evenings."""
    if since != last_ending(action.campaign) or stretches.has_just_ended(action.campaign):
        raise RuleError("That evening has been ended already, or its start undone. Open “End the evening” again.")
    draft = drafting.draft(action, stretches.of_evening(action.campaign), tells_personal)
    ended = evenings.tonight(action)
    ended.last_event = action.event.number
    if draft.text:
        audience = Page.Audience.ALL if shares and draft.public else Page.Audience.PRIVATE
        ended.recap = page_actions.add(action, _title_of_its_own(action, draft.title), draft.text, audience)
    ended.save()
    evenings.carry_over(action, ended)

    action.tell("table", "The evening ends.", EVERYONE)
    if not ended.recap:
        action.tell("notes", "The log held nothing to retell, so it has no recap.", GM)
    else:
        action.tell("notes", f"“{ended.recap}” is {ended.recap.read_by()}.", GM, about=[ended.recap])
    for up in on_show.on_show(action):
        showing.take_down(action, up.shown.pk)
    return ended


def _title_of_its_own(action: Action, title: str) -> str:
    """Several evenings may end on one day of the game."""
    recaps = Evening.objects.ended(action.campaign).filter(recap__title__startswith=title)
    if earlier := recaps.count():
        return f"{title}, part {earlier + 1}"[:LONGEST_TITLE]
    return title


def warn_of_an_outdated_recap(action: Action) -> None:
    """Runs as each action ends. A recap is a page like any other, so no undo changes its words."""
    if not action.event.is_undo:
        return
    number = min(undo.origins(action.event))
    evening = Evening.objects.ended(action.campaign).filter(last_event__gt=number).order_by("last_event").first()
    if not (evening and evening.recap):
        return
    told = Line.objects.filter(event__campaign=action.campaign, event__number=number, to_players=True)
    if told.exclude(kind__in=stretches.NO_PART_OF_THE_STORY).exists():
        warning = f"Read over “{evening.recap}”, which may still tell of that."
        action.tell("undo", warning, GM, about=[evening.recap])


def write_recap(action: Action, evening: Evening) -> Page:
    """For an evening that had nothing to retell, or whose recap was deleted."""
    if evening.recap:
        raise RuleError("That evening has a recap already.")
    draft = drafting.draft(action, stretches.of_evening(action.campaign, evening.last_event))
    evening.recap = page_actions.draft_recap(action, draft.title, draft.text)
    evening.save(update_fields=["recap"])
    return evening.recap
