"""What is always true of hooks."""

from collections.abc import Iterator

from campaigns.log.invariants import Breach, change_to, invariant
from campaigns.models import Campaign
from cities.models import Hook


@invariant
def no_public_thread_is_named_by_a_hidden_hook(campaign: Campaign) -> Iterator[Breach]:
    hooks = Hook.objects.filter(campaign=campaign, revealed=False, thread__secret=False, thread__named_by_hook=True)
    for hook in hooks.select_related("thread"):
        assert hook.thread
        causes = [change_to(hook, "revealed", "thread_id"), change_to(hook.thread, "secret", "named_by_hook")]
        yield Breach(f"players would read a hidden hook's words in the name of “{hook.thread}”", causes)
