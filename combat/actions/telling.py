"""A fight's lines in the log. Players hear aliases, and nothing of fighters that they cannot see."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.log.action import GM, Action, Audience
from characters.queries import names
from combat.models import Fighter
from combat.queries.fight_state import FightState
from rulebook.working import Sum


def say(
    action: Action,
    fight_state: FightState,
    template: str,
    *parts: object,
    working: Sequence[Sum] = (),
    gm_working: Sequence[Sum] = (),
    kind: str = "blow",
) -> None:
    """Each fighter among the parts is named as its hearer knows it. Only the GM is shown `gm_working`.

    Lines of the kind "blow" are the blow by blow, which a recap leaves out.
    """
    fight = fight_state.fight
    fighters = [part for part in parts if isinstance(part, Fighter)]
    about = [fight, *(fighter.character for fighter in fighters)]
    text = template.format(*parts)
    public = template.format(*(part.character.public_name if isinstance(part, Fighter) else part for part in parts))
    unseen = {fighter.character.player_id for fighter in fighters if not fight_state.shown(fighter)}
    players = Audience(gm=False, players=not unseen, player_id=next(iter(unseen)) if len(unseen) == 1 else None)
    is_seen = (
        fight.round > 0
        and (players.players or players.player_id)
        and all(one.arrives <= fight.round for one in fighters)
    )
    is_same = is_seen and public == text and not gm_working
    audience = replace(players, gm=True) if is_same else GM
    action.tell(kind, text, audience, about=about, working=[*gm_working, *working])
    if is_seen and not is_same:
        action.tell(kind, public, players, about=about, working=working)
    if fight.opened_by not in (0, action.event.number):
        fight.opened_by = 0
        fight.save(update_fields=["opened_by"])


def listed(count: int) -> str:
    """A template for that many parts in a list."""
    return names.listed(["{}"] * count)
