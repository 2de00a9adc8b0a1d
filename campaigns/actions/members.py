"""Seating and removing players, GMs and the shared screen."""

from campaigns.accounts import handover, users
from campaigns.log.action import Action
from campaigns.models import Member
from campaigns.models.campaign import new_token
from campaigns.viewer import Viewer
from rulebook.errors import RuleError


def add_player(action: Action, name: str) -> Member:
    _require_free_name(action, name)
    action.mark_not_undoable()
    action.tell("table", f"{name} has a seat at the table.")
    return action.campaign.members.create(name=name)


def join(action: Action) -> None:
    action.mark_not_undoable()
    if action.campaign.members.players().filter(token=action.member.token, joined=False).update(joined=True):
        action.tell("table", f"{action.member}'s link has been opened.")


def rename_player(action: Action, player: Member, name: str) -> None:
    _require_free_name(action, name, player)
    action.tell("table", f"The player {player} is now called {name}.")
    action.mark_not_undoable()
    player.name = name
    player.save(update_fields=["name"])
    _warn_of_handover(action, player)


def revoke_link(action: Action, player: Member) -> None:
    action.mark_not_undoable()
    player.token = new_token()
    player.joined = False
    player.save(update_fields=["token", "joined"])
    action.tell(
        "table", f"{player}'s link is revoked, and every device that used it is signed out. There is a new one."
    )
    _warn_of_handover(action, player)


def _warn_of_handover(action: Action, player: Member) -> None:
    if warning := handover.handover_warnings([player]).get(player.pk):
        action.tell("table", warning)


def seat_or_remove(action: Action, player: Member, seated: bool) -> None:
    """A removed player's characters stay, for the GM to hand on or retire."""
    if seated:
        _require_free_name(action, player.name, player)
    action.mark_not_undoable()
    player.removed = not seated
    player.token = new_token()
    player.joined = False
    player.save(update_fields=["removed", "token", "joined"])
    if seated:
        action.tell("table", f"{player} is back, with a new link.")
    else:
        action.tell("table", f"{player} has left the table.")


def link_screen(action: Action) -> None:
    """Give the shared screen a link, or a new one that ends the old."""
    action.mark_not_undoable()
    _, is_new = action.campaign.members.update_or_create(is_screen=True, defaults={"name": "TV", "token": new_token()})
    if is_new:
        action.tell("table", "The TV has a link.")
    else:
        action.tell("table", "The TV has a new link. The old one no longer works.")


def add_gm(action: Action, name: str) -> None:
    require_first_gm(action)
    user = users.named(name)
    if action.campaign.members.gms().filter(user=user).exists():
        raise RuleError(f"{user.username} runs this campaign already.", "name")
    if not user.is_active:
        raise RuleError(f"The account {user.username} is suspended.", "name")
    action.mark_not_undoable()
    action.campaign.members.create(user=user, name=user.username[:60])
    action.tell("table", f"{user.username} is now a GM here, and sees every secret.")


def remove_gm(action: Action, gm: Member) -> None:
    """Any other GM may leave, and the first may remove them. When the first leaves, the next takes that place."""
    if gm != action.member:
        require_first_gm(action)
    if not action.campaign.members.gms().filter(user__is_active=True).exclude(pk=gm.pk).exists():
        raise RuleError("A campaign needs a GM. Add another first, or delete the campaign.")
    action.mark_not_undoable()
    gm.removed = True
    gm.save(update_fields=["removed"])
    action.tell(
        "table", f"{gm.user} is no longer a GM here. They could see the players' links: revoke those if need be."
    )


def require_first_gm(viewer: Viewer) -> None:
    if viewer.member != (first := viewer.campaign.members.first_gm()):
        raise RuleError(f"Only the campaign's first GM, {first.user}, can do that.")


def _require_free_name(action: Action, name: str, own: Member | None = None) -> None:
    if any(other.name.casefold() == name.casefold() and other != own for other in action.campaign.members.players()):
        raise RuleError(f"There is already a player called {name}. Add an initial to tell them apart.", "name")
