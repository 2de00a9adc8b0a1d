"""Opening, closing, naming, revealing and deleting threads."""

from campaigns.log.action import EVERYONE, GM, Action, Audience
from campaigns.log.facts import Fact, Happened, Named
from rulebook.errors import RuleError
from threads.models import Thread


def add(action: Action, thread: Thread) -> Thread:
    """Save a new one, which opens today."""
    thread.campaign = action.campaign
    thread.opened_on = action.today
    if thread.days_per_step:
        thread.step_due_on = action.today + thread.days_per_step
    thread.save()
    if not thread.secret:
        action.mark_as_reveal()
    _tell_its_status(action, thread, f"The thread “{thread}” opens.")
    return thread


def set_status(action: Action, thread: Thread, status: str) -> None:
    if thread.status == status:
        raise RuleError(f"“{thread}” is {status} already.")
    thread.status = status
    thread.save(update_fields=["status"])
    if thread.is_open:
        _tell_its_status(action, thread, f"“{thread}” is open again.")
    else:
        _tell_its_status(action, thread, f"“{thread}” is {status}.")


def rename(action: Action, thread: Thread, name: str) -> None:
    was = thread.name
    if name == was:
        raise RuleError("Nothing was changed.", "name")
    thread.name = name
    thread.named_by_hook = False
    thread.save(update_fields=["name", "named_by_hook"])
    action.tell("thread", f"“{was}” is now called “{name}”.", GM, about=[thread])


def reveal(action: Action, thread: Thread) -> None:
    if not thread.secret:
        raise RuleError(f"“{thread}” is already known to the players.")
    thread.secret = False
    thread.save(update_fields=["secret"])
    action.mark_as_reveal()
    text = f"The party now knows of “{thread}”"
    if not thread.is_open:
        text += f", which is {thread.status}"
    elif thread.track_is_public:
        text += f", at {thread.progress}"
    _tell_its_status(action, thread, f"{text}.")


def hide(action: Action, thread: Thread) -> None:
    if thread.secret:
        raise RuleError(f"“{thread}” is already hidden from the players.")
    thread.secret = True
    thread.save(update_fields=["secret"])
    action.tell("thread", f"“{thread}” is hidden from the players.", GM, about=[thread])


def delete(action: Action, thread: Thread) -> None:
    action.tell("thread", f"The thread “{thread}” is deleted.", GM, about=[thread])
    thread.delete()


def _tell_its_status(action: Action, thread: Thread, text: str) -> None:
    fact = Fact(Happened.THREAD, what=Named.of(thread), words=str(thread.status))
    action.tell("thread", text, _audience_of(thread), about=[thread], facts=[fact])


def _audience_of(thread: Thread) -> Audience:
    if thread.secret:
        return GM
    return EVERYONE
