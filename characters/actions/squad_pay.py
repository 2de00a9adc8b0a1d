"""Paying a squad by hand. Wages that fall due as days pass are `retainers.Payroll`'s."""

from campaigns.log.action import Action
from characters.actions import retainers
from characters.actions.purses import Holder
from characters.models import Character
from characters.queries.squads import Muster
from rulebook.downtime import MONTH
from rulebook.errors import RuleError

MOST_MONTHS_AHEAD = 12


def pay_arrears(action: Action, muster: Muster, purse: Holder | None) -> None:
    """With no `purse` it is the employer's, which is the only one that a player may use."""
    employer = _payer(action, muster, purse)
    if not muster.owed:
        raise RuleError(f"Nothing is owed to “{muster.squad}”.")
    retainers.pay_off(action, employer, muster.owed, f"wages owed to “{muster.squad}”", purse)
    for retainer in muster.on_wages:
        retainer.owed = 0
        retainer.save(update_fields=["owed"])


def pay_ahead(action: Action, muster: Muster, purse: Holder | None) -> None:
    """A month's wages and upkeep now, so that each member's payday comes a month later."""
    employer = _payer(action, muster, purse)
    if muster.owed:
        raise RuleError("Pay what they are owed first.")
    cost = muster.monthly_cost(action.house)
    if not cost:
        raise RuleError(f"Nobody in “{muster.squad}” draws any pay.")
    for member in muster.in_play:
        retainer = member.service
        assert retainer.payday is not None
        if retainer.payday > action.today + MOST_MONTHS_AHEAD * MONTH:
            raise RuleError(f"Wages can be paid at most {MOST_MONTHS_AHEAD} months ahead.")
        retainer.payday += MONTH
        retainer.save(update_fields=["payday"])
    retainers.pay_off(action, employer, cost, f"wages for a month of “{muster.squad}”", purse)


def _payer(action: Action, muster: Muster, purse: Holder | None) -> Character:
    if not muster.employer or not muster.on_wages:
        raise RuleError("Only those who serve the party are paid.")
    if not action.is_gm:
        if purse not in (None, muster.employer):
            raise RuleError(f"Pay from {muster.employer}'s purse, or ask the GM.", "purse")
        muster.employer.require_may_act(action)
    return muster.employer
