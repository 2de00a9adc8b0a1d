"""Forming squads, and changing who is in them."""

from collections.abc import Sequence

from campaigns.log.action import Action
from characters.models import Character, Squad
from characters.models.squads import MOST_MEMBERS
from characters.queries.audiences import privately
from characters.queries.names import roll_call
from characters.queries.squads import Muster
from rulebook.errors import RuleError


def tell(action: Action, muster: Muster, text: str, kind: str = "retainers") -> None:
    """To the GM, and to the player who runs the squad."""
    about = list(muster.members)
    if muster.employer:
        about.append(muster.employer)
    action.tell(kind, text, privately(muster.members[0]), about=about)


def form(action: Action, name: str, members: list[Character], employer: Character | None) -> Squad:
    """Pass members who all serve that employer, or nobody. They leave any other squad."""
    squad = form_quietly(action, name, members)
    tell(action, Muster(squad, members, employer), f"“{squad}” is formed, of {roll_call(members)}.")
    return squad


def form_quietly(action: Action, name: str, members: list[Character]) -> Squad:
    """The caller tells of it."""
    squad = Squad.objects.create(campaign=action.campaign, name=name)
    _put_in(squad, members)
    return squad


def add(action: Action, muster: Muster, newcomers: list[Character]) -> None:
    _put_in(muster.squad, newcomers)
    tell(action, Muster(muster.squad, newcomers, muster.employer), f"Joining “{muster.squad}”: {roll_call(newcomers)}.")


def remove(action: Action, muster: Muster, character_id: int) -> None:
    """They go on serving whom they served."""
    leavers = [member for member in muster.members if member.pk == character_id]
    if not leavers:
        raise RuleError("They have already left this squad.")
    tell(action, Muster(muster.squad, leavers, muster.employer), f"{leavers[0]} leaves “{muster.squad}”.")
    take_out(leavers)


def rename(action: Action, muster: Muster, name: str) -> None:
    if name == muster.squad.name:
        raise RuleError("That is its name already.", "name")
    tell(action, muster, f"“{muster.squad}” is now called “{name}”.")
    muster.squad.name = name
    muster.squad.save(update_fields=["name"])


def disband(action: Action, muster: Muster) -> None:
    """Its members go on serving whom they served."""
    tell(action, muster, f"“{muster.squad}” is disbanded.")
    take_out(muster.members)


def take_out(characters: Sequence[Character]) -> None:
    """Of whatever squads they are in, without a word in the log. A squad ends with its last member."""
    members = [character for character in characters if character.squad_id]
    squad_ids = {member.squad_id for member in members}
    for member in members:
        member.squad = None
        member.save(update_fields=["squad"])
    if squad_ids:
        Squad.objects.filter(pk__in=squad_ids, members=None).delete()


def _put_in(squad: Squad, newcomers: Sequence[Character]) -> None:
    if squad.members.count() + len(newcomers) > MOST_MEMBERS:
        raise RuleError(f"A squad holds at most {MOST_MEMBERS}. Form a second one.", "members")
    take_out(newcomers)
    for newcomer in newcomers:
        newcomer.squad = squad
        newcomer.save(update_fields=["squad"])
