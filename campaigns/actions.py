"""Writes that concern the table itself: its name, its players and plain dice."""

from campaigns.action import EVERYONE, GM, Action
from campaigns.models import Member
from campaigns.models.table import new_token
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.working import Sum, Term


def rename_campaign(action: Action, name: str) -> None:
    action.for_good()
    action.campaign.name = name
    action.campaign.save(update_fields=["name"])
    action.tell("table", f"The campaign is now called {name}.", EVERYONE)


def add_player(action: Action, name: str) -> Member:
    _require_free_name(action, name)
    action.for_good()
    action.tell("table", f"{name} has a seat at the table.")
    return action.campaign.members.create(name=name)


def rename_player(action: Action, player: Member, name: str) -> None:
    _require_free_name(action, name, player)
    action.tell("table", f"The player {player} is now called {name}.")
    action.for_good()
    player.name = name
    player.save(update_fields=["name"])


def revoke_link(action: Action, player: Member) -> None:
    action.for_good()
    player.token = new_token()
    player.save(update_fields=["token"])
    action.tell(
        "table", f"{player}'s link is revoked, and every device that used it is signed out. There is a new one."
    )


def seat_or_remove(action: Action, player: Member, seated: bool) -> None:
    """A removed player's characters stay, for the GM to hand on or retire."""
    if seated:
        _require_free_name(action, player.name, player)
    action.for_good()
    player.removed, player.token = not seated, new_token()
    player.save(update_fields=["removed", "token"])
    action.tell("table", f"{player} is back, with a new link." if seated else f"{player} has left the table.")


def _require_free_name(action: Action, name: str, own: Member | None = None) -> None:
    if any(other.name.casefold() == name.casefold() and other != own for other in action.campaign.members.players()):
        raise RuleError(f"There is already a player called {name}. Add an initial to tell them apart.", "name")


def roll_dice(action: Action, pool: Pool, typed: int | None, secret: bool) -> None:
    throw = Pool(pool.sides).throw(action.die, typed)
    total = Sum("Roll", (Term(str(throw), throw.total), *[Term("bonus", pool.bonus)] * bool(pool.bonus)))
    who = "The GM" if action.is_gm else action.member.name
    action.tell(
        "roll", f"{who} rolls {pool}: {total.value}.", GM if secret and action.is_gm else EVERYONE, working=[total]
    )
