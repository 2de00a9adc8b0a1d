"""NPCs who enter someone's service, change it or leave it. `combat.actions.service` adds where they then stand."""

from collections.abc import Sequence

from campaigns.log.action import EVERYONE, GM, Action
from campaigns.log.facts import Fact, Happened, Named
from characters.actions import naming, squads
from characters.models import Activity, Character, Retainer
from characters.queries.audiences import privately
from characters.queries.names import roll_call
from characters.queries.service import Hiring
from rulebook.downtime import MONTH
from rulebook.errors import RuleError

TERMS = {False: "hireling", True: "follower"}


def enter(action: Action, hiring: Hiring, new_squad: str = "") -> None:
    """Paydays and morale start afresh with a new employer, and go on as they were if only the terms change.

    `new_squad` names the squad that they were just made for, which the log tells of in place of each goon.
    """
    employer = hiring.employer
    for former in dict.fromkeys(newcomer.employer for newcomer in hiring.newcomers):
        if former:
            _end_service(action, former, [comer for comer in hiring.newcomers if comer.employer == former])
    _bring_squads(action, hiring)
    revealed = hiring.revealed
    _unmask(action, revealed)
    _drop_plans(action, hiring.newcomers)
    for newcomer in hiring.newcomers:
        _begin_service(action, newcomer, employer, hiring.as_followers)
    Retainer.objects.filter(character__in=hiring.on_new_terms).update(is_follower=hiring.as_followers)
    _tell_of_hiring(action, hiring, new_squad)
    if new_squad:
        revealed = [character for character in revealed if not character.is_goon]
    if revealed:
        met = [Fact(Happened.MET, who=[Named.of(character)]) for character in revealed if not character.is_goon]
        action.tell("people", f"The party now knows {roll_call(revealed)}.", EVERYONE, about=revealed, facts=met)


def _tell_of_hiring(action: Action, hiring: Hiring, new_squad: str) -> None:
    employer = hiring.employer
    everyone = [*hiring.newcomers, *hiring.on_new_terms]
    terms = TERMS[hiring.as_followers]
    if len(everyone) == 1:
        text = f"{employer} takes on {everyone[0]} as a {terms}"
    elif new_squad:
        text = f"{employer} takes on {len(everyone)} {terms}s, “{new_squad}”"
    else:
        text = f"{employer} takes on {roll_call(everyone)} as {terms}s"
    if employer.is_players:
        text += f", for {action.coins(hiring.monthly_cost)} a month"
    action.tell("retainers", f"{text}.", privately(employer), about=[employer, *everyone])


def leave(action: Action, employer: Character, leavers: Sequence[Character]) -> None:
    """They stay in the world as NPCs, whom the GM runs. A squad that leaves entire stays a squad."""
    if any(leaver.status == Character.Status.APPLICANT for leaver in leavers):
        raise RuleError("An applicant is sent away from the list of retainers.")
    leaver_ids = [leaver.pk for leaver in leavers]
    squad_ids = [leaver.squad_id for leaver in leavers]
    split = set(
        Character.objects.filter(squad__in=squad_ids).exclude(pk__in=leaver_ids).values_list("squad", flat=True)
    )
    squads.take_out([leaver for leaver in leavers if leaver.squad_id in split])
    _drop_plans(action, leavers)
    _end_service(action, employer, leavers)


def _begin_service(action: Action, character: Character, employer: Character, is_follower: bool) -> None:
    character.service = Retainer.objects.create(
        campaign=action.campaign,
        character=character,
        employer=employer,
        is_follower=is_follower,
        payday=action.today + MONTH,
        with_the_party=employer.is_players,
    )
    character.player_id = employer.player_id
    if employer.is_players and not character.colour:
        character.colour = employer.crest.hue
    character.save(update_fields=["player", "colour"])


def _end_service(action: Action, employer: Character, leavers: Sequence[Character]) -> None:
    """The employer is not told where they go. What they are owed stays owed."""
    text = f"{roll_call(leavers)} leave {employer}'s service."
    if len(leavers) == 1:
        text = f"{leavers[0]} leaves {employer}'s service."
    if owed := sum(leaver.service.owed for leaver in leavers):
        text += f" They are still owed {action.coins(owed)}."
    action.tell("retainers", text, privately(employer), about=[employer, *leavers])
    for leaver in leavers:
        leaver.service.leave_debt()
        if leaver.service.with_the_party and leaver.colour == employer.crest.hue:
            leaver.colour = ""
        leaver.player = None
        leaver.save(update_fields=["player", "colour"])
    Retainer.objects.filter(character__in=leavers).delete()
    _take_their_own_retainers_along(leavers)


def _take_their_own_retainers_along(leavers: Sequence[Character]) -> None:
    """A retainer may have found hirelings too, and the player loses those as well."""
    Character.objects.filter(service__employer__in=leavers, status=Character.Status.APPLICANT).delete()
    servants = list(Character.objects.filter(service__employer__in=leavers, service__with_the_party=True))
    if servants:
        Retainer.objects.filter(character__in=servants).update(with_the_party=False)
        Character.objects.filter(service__employer__in=leavers).update(player=None)
        _take_their_own_retainers_along(servants)


def _bring_squads(action: Action, hiring: Hiring) -> None:
    """Whoever comes without the rest of their squad leaves it, and a squad that comes leaves its dead behind."""
    squads.take_out([newcomer for newcomer in hiring.newcomers if newcomer.squad not in hiring.whole_squads])
    for squad, name in hiring.whole_squads.items():
        squad.members.exclude(pk__in=[newcomer.pk for newcomer in hiring.newcomers]).update(squad=None)
        squad.name = name
        squad.save(update_fields=["name"])


def _unmask(action: Action, characters: Sequence[Character]) -> None:
    """Only their names. Several keep their letters, since they are still to be told apart."""
    if not characters:
        return
    action.mark_as_reveal()
    for character in characters:
        character.hidden = False
        character.save(update_fields=["hidden"])
    if len(characters) == 1:
        naming.drop_letter(action, characters[0])


def _drop_plans(action: Action, characters: Sequence[Character]) -> None:
    """They were made for someone else, and may name a secret place."""
    plans = Activity.objects.filter(character__in=characters)
    planners = set(plans.values_list("character", flat=True))
    if busy := [character for character in characters if character.pk in planners]:
        action.tell("retainers", f"The plans of {roll_call(busy)} are dropped.", GM, about=busy)
        plans.delete()
