"""A thread that is made from a hook. Only its name repeats the hook's words, so only that must be kept from players."""

import re
import textwrap

from campaigns.log.action import Action
from cities.models import Hook
from journal.queries import prose
from journal.queries.name_index import NameIndex
from rulebook.errors import RuleError
from threads.actions import threads
from threads.models import LONGEST_NAME, Thread

SHORTEST_CLAUSE = 20
"""A sentence that is too long for a name ends at a comma, if that leaves this many characters."""
_END_OF_A_SENTENCE = re.compile(r"\.(?: |$)|(?<=[?!]) ")


def make(action: Action, hook: Hook) -> None:
    """It is linked to the hook's block, and is as secret as the hook."""
    if hook.thread:
        raise RuleError(f"That hook has a thread already: “{hook.thread}”.")
    block = NameIndex(action).listing("block").get(hook.block_id)
    assert block
    thread = Thread(
        name=_name_from(action, hook),
        named_by_hook=True,
        description=f"It begins at {block.link(heading='', label='').stored}.",
        secret=not (hook.revealed and block.is_public),
    )
    hook.thread = threads.add(action, thread)
    hook.save(update_fields=["thread"])


def _name_from(action: Action, hook: Hook) -> str:
    """Its first sentence as players would read it: without secret passages or hidden names."""
    words = prose.readable(prose.any_player(action), hook.text).words()
    name = _END_OF_A_SENTENCE.split(words)[0]
    if len(name) > LONGEST_NAME and (comma := name.rfind(", ", SHORTEST_CLAUSE, LONGEST_NAME)) > 0:
        name = name[:comma]
    name = textwrap.shorten(name, LONGEST_NAME, placeholder="…")
    if not name.strip("…"):
        return "A loose end"
    return name


def reveal_thread(action: Action, thread: Thread) -> None:
    """Any thread, unless that would tell the words of a hidden hook."""
    if thread.named_by_hook and Hook.objects.filter(thread=thread, revealed=False).exists():
        raise RuleError("Its name is the words of a hook that is still secret. Rename it, or reveal the hook first.")
    threads.reveal(action, thread)


def hide_thread_named_by(action: Action, hook: Hook) -> None:
    if hook.thread and hook.thread.named_by_hook and not hook.thread.secret:
        threads.hide(action, hook.thread)
