"""Plain dice, which belong to no rule."""

from campaigns.log.action import EVERYONE, GM, Action
from campaigns.log.shown_rolls import ShownRoll
from rulebook.dice import Pool
from rulebook.working import Sum, Term


def roll_dice(action: Action, pool: Pool, typed: int | None, secret: bool) -> None:
    throw = pool.dice_only.throw(action.die, typed)
    terms = [Term(str(throw), throw.total)]
    if pool.bonus:
        terms.append(Term("bonus", pool.bonus))
    total = Sum("Roll", tuple(terms))
    who = "The GM" if action.is_gm else action.member.name
    audience = EVERYONE
    if secret and action.is_gm:
        audience = GM
    shown = ShownRoll.of_throw(who, str(pool), throw, pool.bonus)
    action.tell("roll", f"{who} rolls {pool}: {total.value}.", audience, working=[total], roll=shown)
