"""What is always true of a thread's track."""

from collections.abc import Iterator

from campaigns.log.invariants import Breach, change_to, invariant
from campaigns.models import Campaign
from threads.models import Thread


@invariant
def a_track_is_whole(campaign: Campaign) -> Iterator[Breach]:
    for thread in Thread.objects.filter(campaign=campaign).defer("description", "gm_notes"):
        if thread.filled > (thread.steps or 0):
            yield Breach(f"“{thread}” would have more steps filled than it has", [change_to(thread, "steps", "filled")])
        if thread.days_per_step and (not thread.steps or thread.step_due_on is None):
            causes = [change_to(thread, "steps", "days_per_step", "step_due_on")]
            yield Breach(f"“{thread}” would fill by days, with no step to fall due", causes)
