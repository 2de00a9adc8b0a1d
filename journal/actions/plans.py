"""Writing tonight's plan, and ticking it off. Only the GM hears of any of it."""

from dataclasses import dataclass

from campaigns.log.action import GM, Action
from campaigns.text.prose import prose_fields
from campaigns.viewer import Viewer
from characters.actions.notes import saved_words
from cities.models import Hook
from journal.actions import evenings
from journal.models import Evening
from journal.queries import plans, prose
from journal.queries.editing import Editor
from journal.queries.listing import NamedThing
from journal.text.plans import Plan, as_a_line
from rulebook.errors import RuleError

FIELD = prose_fields(Evening)["plan"]
ALREADY_THERE = "That is in tonight's plan already."


class PlanEditor(Editor):
    def save(self, typed: str, was: str) -> tuple[str, bool]:
        """Ticks made meanwhile go to their own lines first, wherever those were moved. Merging words could miss."""
        if was == self.text:
            return super().save(typed, was)
        begun = Plan(was)
        edited = Plan(typed)
        before = {box.key: box for box in begun.boxes()}
        after = {box.key: box for box in edited.boxes()}
        new_wordings = [box.words for key, box in after.items() if key not in before]
        ticks = {}
        for box in Plan(self.text).boxes():
            if box.key in before and box.is_ticked != before[box.key].is_ticked:
                # A line that only gained words keeps its tick by merging. One that is gone takes its tick with it.
                has_grown = box.key not in after and any(box.words in words for words in new_wordings)
                if not has_grown:
                    ticks[box.key] = box.is_ticked
        return super().save(edited.with_ticks(ticks), begun.with_ticks(ticks))


@dataclass(frozen=True)
class TonightsPlan:
    """A `Place` for a text. It is whichever evening is open when the text is saved."""

    column = "plan"

    def row(self, viewer: Viewer) -> Evening:
        return Evening.objects.tonight(viewer.campaign) or Evening(campaign=viewer.campaign)

    def editor(self, viewer: Viewer, stored: str) -> Editor:
        return PlanEditor(prose.reader_for(viewer), stored)

    def require_fits(self, typed: str, current: str) -> None:
        FIELD.require_fits(typed, current)

    def write(self, action: Action, row: Evening, text: str, is_merged: bool) -> None:
        row.plan = text
        row.save()
        action.event.is_writing = True
        action.tell("notes", f"Tonight's plan {saved_words(is_merged)}.", GM)


def tick(action: Action, evening: Evening, key: str, is_ticked: bool) -> None:
    if evening.last_event is not None:
        raise RuleError("That evening has ended. What was left of its plan is in tonight's.")
    plan = Plan(evening.plan)
    box = next((box for box in plan.boxes() if box.key == key), None)
    if not box:
        raise RuleError("The plan was edited meanwhile, so nothing was ticked. Look again, and tap the line.")
    state = "ticked" if is_ticked else "unticked"
    if box.is_ticked == is_ticked:
        raise RuleError(f"That line is {state} already.")
    evening.plan = plan.with_ticks({key: is_ticked})
    evening.save(update_fields=["plan"])
    action.tell("notes", f"{state.capitalize()}: {plans.words_of(action, box.words)}", GM)


def add_typed_line(action: Action, typed: str) -> None:
    words = as_a_line(typed)
    if not words:
        raise RuleError("Type what may happen tonight.", "text")
    _add_line(action, prose.as_stored(action, words))


def add_thing(action: Action, thing: NamedThing) -> None:
    if plans.has_thing(action, thing.kind, thing.pk):
        raise RuleError(ALREADY_THERE)
    _add_line(action, thing.link(heading="", label="").stored)


def add_hook(action: Action, hook: Hook) -> None:
    if plans.has_hook(action, hook):
        raise RuleError(ALREADY_THERE)
    _add_line(action, plans.line_for(action, hook))


def _add_line(action: Action, stored_words: str) -> None:
    evening = evenings.tonight(action)
    longer = Plan(evening.plan).with_line(stored_words)
    FIELD.require_fits(prose.as_typed(action, longer))
    evening.plan = longer
    evening.save(update_fields=["plan"])
    action.event.is_writing = True
    action.tell("notes", f"Added to tonight: {plans.words_of(action, stored_words)}", GM)
