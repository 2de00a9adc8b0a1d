"""Adding hooks, and revealing them. Their texts have links, which only the journal can read."""

from campaigns.log.action import EVERYONE, GM, Action
from campaigns.log.facts import Fact, Happened, Named
from cities.models import Block, Hook
from journal.queries import prose
from rulebook.errors import RuleError
from screens.actions import hook_threads


def add(action: Action, block: Block, stored_text: str) -> Hook:
    """It starts hidden."""
    hook = Hook.objects.create(campaign=action.campaign, block=block, text=stored_text)
    action.tell("city", f"{block} has a new hook.", GM, about=[block])
    return hook


def reveal(action: Action, hook: Hook) -> None:
    """The log gets what every player may read of it. It names the block only if they know that too."""
    if hook.revealed:
        raise RuleError("That hook is revealed already.")
    readable = prose.readable(prose.any_player(action), hook.text)
    if readable.is_blank:
        raise RuleError("All of that hook is a secret passage, so players would read nothing. Edit it first.")
    words = readable.words() or "(a picture)"
    hook.revealed = True
    hook.save(update_fields=["revealed"])
    action.mark_as_reveal()
    heard = Fact(Happened.HEARD, Named.of(hook, "a hook"), words=words)
    if hook.block.is_known:
        action.tell("city", f"The party learns, at {hook.block}: {words}", EVERYONE, about=[hook.block], facts=[heard])
    else:
        action.tell("city", f"The party learns: {words}", EVERYONE, facts=[heard])


def hide(action: Action, hook: Hook) -> None:
    if not hook.revealed:
        raise RuleError("That hook is hidden already.")
    hook.revealed = False
    hook.save(update_fields=["revealed"])
    action.tell("city", f"A hook of {hook.block} is hidden again. The log keeps what was told.", GM, about=[hook.block])
    hook_threads.hide_thread_named_by(action, hook)


def delete(action: Action, hook: Hook) -> None:
    action.tell("city", f"A hook of {hook.block} is deleted.", GM, about=[hook.block])
    hook.delete()
