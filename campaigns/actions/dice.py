"""Plain dice, which belong to no rule."""

from campaigns.log.action import EVERYONE, GM, Action
from rulebook.dice import Pool
from rulebook.working import Sum, Term


def roll_dice(action: Action, pool: Pool, typed: int | None, secret: bool) -> None:
    throw = pool.dice_only.throw(action.die, typed)
    total = Sum("Roll", (Term(str(throw), throw.total), *[Term("bonus", pool.bonus)] * bool(pool.bonus)))
    who = "The GM" if action.is_gm else action.member.name
    action.tell(
        "roll", f"{who} rolls {pool}: {total.value}.", GM if secret and action.is_gm else EVERYONE, working=[total]
    )
