"""The GM reveals things to the players, and hides them again. Every player knows all herbs, weapons and armour."""

from campaigns.log.action import EVERYONE, GM, Action
from campaigns.log.facts import Fact, Happened, Named
from characters.models import Faction
from herblore.models import Effect
from rulebook.errors import RuleError
from wares.models import Good


def set_secret(action: Action, thing: Faction | Good, secret: bool) -> None:
    _require_a_change(f"“{thing}”", thing.secret, secret)
    thing.secret = secret
    thing.save(update_fields=["secret"])
    if secret:
        action.tell("world", f"“{thing}” is hidden from the players.", GM, about=[thing])
    else:
        action.mark_as_reveal()
        learned = Fact(Happened.LEARNED_OF, Named.of(thing))
        action.tell("world", f"The party now knows of {thing}.", EVERYONE, about=[thing], facts=[learned])


def set_effect_hidden(action: Action, effect: Effect, hidden: bool) -> None:
    _require_a_change(f"“{effect}”", effect.hidden, hidden)
    effect.hidden = hidden
    effect.save(update_fields=["hidden"])
    if hidden:
        action.tell("world", f"“{effect}” is now a hidden effect of {effect.herb}.", GM, about=[effect.herb])
    else:
        action.mark_as_reveal()
        words = f"effect of {effect.herb}: {effect}."
        heard = Fact(Happened.HEARD, Named.of(effect), words=f"An {words}")
        action.tell("world", f"The party now knows an {words}", EVERYONE, about=[effect.herb], facts=[heard])


def _require_a_change(name: str, is_hidden: bool, hide: bool) -> None:
    if is_hidden and hide:
        raise RuleError(f"{name} is already hidden from the players.")
    if not is_hidden and not hide:
        raise RuleError(f"{name} is already known to the players.")
