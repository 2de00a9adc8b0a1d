"""Opening threads."""

from campaigns.log.action import EVERYONE, GM, Action, Audience
from threads.models import Thread


def audience_of(thread: Thread) -> Audience:
    if thread.secret:
        return GM
    return EVERYONE


def add(action: Action, thread: Thread) -> Thread:
    """Save a new one, which opens today."""
    thread.campaign = action.campaign
    thread.opened_on = action.today
    if thread.days_per_step:
        thread.step_due_on = action.today + thread.days_per_step
    thread.save()
    if not thread.secret:
        action.mark_as_reveal()
    action.tell("thread", f"A thread opens: “{thread}”.", audience_of(thread), about=[thread])
    return thread
