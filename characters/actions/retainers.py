"""Hiring, paying and dismissing, and the follower roll."""

from collections import Counter
from collections.abc import Sequence

from campaigns.action import Action
from characters.actions import npcs, purses
from characters.audiences import privately
from characters.models import Character, Retainer, Skill
from characters.names import listed
from characters.season import Season
from rulebook import retainers
from rulebook.downtime import MONTH, WEEK
from rulebook.errors import RuleError
from rulebook.retainers import Search
from rulebook.working import Sum, Term

Status = Character.Status


def _tell(action: Action, employer: Character, text: str, working: Sequence[Sum] = ()) -> None:
    action.tell("retainers", text, privately(employer), about=[employer], working=working)


def bring(action: Action, employer: Character, notches: Counter[Skill], is_follower: bool) -> Character:
    """A real character: a follower, who joins at once, or an applicant."""
    status = Status.ACTIVE if is_follower else Status.APPLICANT
    character = npcs.person(action, notches, hidden=False, player_id=employer.player_id, status=status)
    payday = action.today + MONTH if is_follower else None
    Retainer.objects.create(
        campaign=action.campaign, character=character, employer=employer, is_follower=is_follower, payday=payday
    )
    return character


def hire(action: Action, employer: Character, chosen: Sequence[Retainer]) -> None:
    """Hire some applicants. The rest are cleared away."""
    for retainer in chosen:
        retainer.payday, retainer.character.status = action.today + MONTH, Status.ACTIVE
        retainer.save(update_fields=["payday"])
        retainer.character.save(update_fields=["status"])
    Character.objects.filter(service__employer=employer, status=Status.APPLICANT).delete()
    cost = action.coins(sum(one.cost(action.house).value for one in chosen))
    names = listed(one.character for one in chosen)
    _tell(
        action,
        employer,
        f"{employer} hires {names}, for {cost} a month." if chosen else f"{employer} sends the applicants away.",
    )


def dismiss(action: Action, retainer: Retainer) -> None:
    """They stay in the world, retired, for the GM to bring back."""
    character = retainer.character
    unpaid = f", who is still owed {action.coins(retainer.owed)}" if retainer.owed else ""
    _tell(action, retainer.employer, f"{character}{unpaid}{',' * bool(unpaid)} leaves {retainer.employer}'s service.")
    character.player, character.status = None, Status.RETIRED
    character.save(update_fields=["player", "status"])
    character.activities.all().delete()
    retainer.delete()


def pay_arrears(action: Action, employer: Character) -> None:
    owed = sum(one.owed for one in employer.retainers.all())
    if not owed:
        raise RuleError(f"{employer} owes nothing.")
    purses.move(action, employer, None, owed, "wages owed")
    employer.retainers.update(owed=0)


def set_morale(action: Action, retainer: Retainer, morale: int) -> None:
    retainer.nerve = morale - retainer.starting_morale(action.house)
    retainer.save(update_fields=["nerve"])
    _tell(action, retainer.employer, f"The GM sets {retainer.character}'s morale to {morale}.")


def steady(action: Action, retainer: Retainer) -> None:
    """After a fight in which they passed a check."""
    if retainer.morale(action.house) > retainers.BRAVEST:
        retainer.nerve -= 1
        retainer.save(update_fields=["nerve"])
        _tell(action, retainer.employer, f"{retainer.character}'s morale improves to {retainer.morale(action.house)}.")


def roll_followers(action: Action, leader: Character, notch: int, typed: int | None) -> None:
    """The roll for one Leader notch. The GM may have it made without the week in a city."""
    if notch != leader.follower_roll:
        raise RuleError("That follower roll has already been made.")
    if not (action.is_gm or leader.follower_roll_is_ready):
        raise RuleError("The follower roll waits for a week's stay in a city.")
    throw = retainers.follower_dice(notch).throw(action.die, typed)
    has = len(Character.objects.filter(service__employer=leader, service__is_follower=True).living())
    skills = {skill: skill.descriptors for skill in Skill.objects.filter(campaign=action.campaign)}
    gained = [
        bring(action, leader, retainers.applicant(Search.ANYONE, skills, [], action.die), is_follower=True)
        for _ in range(retainers.followers_gained(throw.total, has))
    ]
    leader.leader_rolled = notch
    if not leader.follower_roll:
        leader.days_in_a_crowd = 0
    leader.save(update_fields=["leader_rolled", "days_in_a_crowd"])
    result = f"is joined by {listed(gained)}" if gained else f"keeps the {has} who follow already"
    _tell(
        action,
        leader,
        f"{leader} rolls {throw.total} for followers, and {result}.",
        [Sum("Followers", (Term(str(throw), throw.total),))],
    )


def await_followers(season: Season, leader: Character, in_a_crowd: bool) -> None:
    """A day toward the week's stay that a follower roll waits for. The days must be running."""
    if leader.follower_roll and not leader.follower_roll_is_ready:
        leader.days_in_a_crowd = leader.days_in_a_crowd + 1 if in_a_crowd else 0
        season.changed(leader, "days_in_a_crowd")
        if leader.days_in_a_crowd == WEEK:
            season.tell(leader, f"Word of {leader} has spread: the follower roll is ready.", "retainers")


class Payroll:
    """Wages and upkeep, while days pass."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self.retainers = list(Retainer.objects.filter(campaign=season.action.campaign).exclude(payday=None))
        for one in self.retainers:
            one.character, one.employer = season.characters[one.character_id], season.characters[one.employer_id]

    def pay(self) -> None:
        season, action = self.season, self.season.action
        for retainer in [one for one in self.retainers if one.payday is not None and one.payday <= action.today]:
            cost = retainer.cost(action.house).value
            retainer.payday = action.today + MONTH
            season.changed(retainer, "payday", "owed", "nerve")
            if not retainer.character.in_play:
                continue
            if not (retainer.employer.in_play or self._pass_on(retainer)):
                self._dismiss(retainer)
                continue
            employer = retainer.employer
            otherwise = {"owe": "Owe it, and their morale worsens", "dismiss": "Dismiss whoever cannot be paid"}
            answer = season.charge(employer, cost, "wages and upkeep", f"wages{employer.pk}", otherwise)
            if answer == "owe":
                retainer.owed, retainer.nerve = retainer.owed + cost, retainer.nerve + 1
                season.digests[employer].counts["{} bronze of wages left owing"] += cost
            elif answer == "dismiss":
                self._dismiss(retainer)
            else:
                season.notable = True

    def _pass_on(self, retainer: Retainer) -> bool:
        """The employer is dead or retired. Returns whether someone else takes their retainers on."""
        season, late = self.season, retainer.employer
        heirs = {str(one.pk): one for one in season.characters.values() if one.in_play and not one.is_npc}
        options = {"dismiss": "They leave", **{pk: f"They pass to {one}" for pk, one in heirs.items()}}
        heir = heirs.get(season.decide(f"heir{late.pk}", f"{late} is out of play, and has retainers to pay.", options))
        if heir:
            retainer.employer, retainer.character.player_id = heir, heir.player_id
            season.changed(retainer, "employer")
            season.changed(retainer.character, "player")
            season.tell(heir, f"{retainer.character} passes into {heir}'s service.", "retainers")
        return bool(heir)

    def _dismiss(self, retainer: Retainer) -> None:
        self.retainers.remove(retainer)
        self.season.forget(retainer)
        for activity in list(self.season.queues.get(retainer.character_id, [])):
            self.season.drop(activity)
        dismiss(self.season.action, retainer)
