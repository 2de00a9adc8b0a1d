"""Hiring, paying and dismissing, and the follower roll."""

from collections import Counter
from collections.abc import Sequence

from campaigns.log.action import Action
from characters.actions import npcs, purses
from characters.actions.purses import Holder
from characters.actions.season import Season
from characters.models import Character, Debt, Retainer, Skill
from characters.queries.audiences import privately
from characters.queries.names import listed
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
    if chosen and not (action.is_gm and employer.in_play):
        employer.require_may_act(action, "hire")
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
    """They stay in the world, retired, for the GM to bring back. What they are owed stays owed."""
    character = retainer.character
    retainer.leave_debt()
    unpaid = f", who is still owed {action.coins(retainer.owed)}" if retainer.owed else ""
    _tell(action, retainer.employer, f"{character}{unpaid}{',' * bool(unpaid)} leaves {retainer.employer}'s service.")
    character.player, character.status = None, Status.RETIRED
    character.save(update_fields=["player", "status"])
    character.activities.all().delete()
    retainer.delete()


def _clear_arrears(employer: Character) -> int:
    """Strike out what is owed to those still serving, and return how much it was."""
    owed = sum(retainer.owed for retainer in employer.retainers.all())
    if not owed:
        raise RuleError(f"{employer} owes nothing to anyone in service.")
    employer.retainers.update(owed=0)
    return owed


def pay_arrears(action: Action, employer: Character, purse: Holder | None = None) -> None:
    _pay_off(action, employer, _clear_arrears(employer), "wages owed", purse)


def forgive_arrears(action: Action, employer: Character) -> None:
    owed = action.coins(_clear_arrears(employer))
    _tell(action, employer, f"The GM forgives the {owed} that {employer} owes in wages.")


def pay_debt(action: Action, debt: Debt, purse: Holder | None = None) -> None:
    _pay_off(action, debt.employer, debt.bronze, f"wages owed to {debt.creditor}", purse)
    debt.delete()


def forgive_debt(action: Action, debt: Debt) -> None:
    _tell(action, debt.employer, f"The GM forgives {debt}, of {action.coins(debt.bronze)}.")
    debt.delete()


def _pay_off(action: Action, employer: Character, bronze: int, what: str, purse: Holder | None) -> None:
    """Whoever pays for another is not told the names in their household."""
    if purse is None or purse == employer:
        purses.move(action, employer, None, bronze, what)
        return
    purses.move(action, purse, None, bronze, f"wages that {employer.public_name} owed")
    _tell(action, employer, f"{employer}'s {what} are paid from {purses.public_name(purse)}'s purse.")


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
    if not action.is_gm:
        leader.require_may_act(action)
    throw = retainers.follower_dice(notch).throw(action.die, typed)
    has = len(Character.objects.filter(service__employer=leader, service__is_follower=True).living())
    skills = {skill: skill.descriptors for skill in Skill.objects.filter(campaign=action.campaign)}
    gained = [
        bring(action, leader, retainers.applicant(Search.ANYONE, skills, [], action.die), is_follower=True)
        for _ in range(retainers.followers_gained(throw.total, has))
    ]
    leader.crowd_days = leader.crowd_days[1:]
    leader.leader_rolled = notch
    leader.save(update_fields=["leader_rolled", "days_in_a_crowd", "later_crowd_days"])
    result = f"is joined by {listed(gained)}" if gained else f"keeps the {has} who follow already"
    _tell(
        action,
        leader,
        f"{leader} rolls {throw.total} for followers, and {result}.",
        [Sum("Followers", (Term(str(throw), throw.total),))],
    )


def await_followers(season: Season, leader: Character, in_a_crowd: bool) -> None:
    """A day toward the week's stay that each follower roll waits for. The days must be running."""
    if not leader.in_play:
        return
    before, stored = leader.crowd_days, (leader.days_in_a_crowd, leader.later_crowd_days)
    leader.crowd_days = [_a_day_later(days, in_a_crowd) for days in before]
    if (leader.days_in_a_crowd, leader.later_crowd_days) != stored:
        season.changed(leader, "days_in_a_crowd", "later_crowd_days")
    if leader.crowd_days.count(WEEK) > before.count(WEEK):
        season.tell(leader, f"Word of {leader} has spread: the follower roll is ready.", "retainers")


def _a_day_later(days: int, in_a_crowd: bool) -> int:
    """A roll that is ready stays ready."""
    if days >= WEEK:
        return days
    return days + 1 if in_a_crowd else 0


class Payroll:
    """Wages and upkeep, while days pass."""

    def __init__(self, season: Season) -> None:
        self.season = season
        services = [character.service for character in season.characters.values() if hasattr(character, "service")]
        self.retainers = sorted((row for row in services if row.payday is not None), key=lambda row: row.pk)
        for retainer in self.retainers:
            retainer.employer = season.characters[retainer.employer_id]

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
                season.falls_due(f"{retainer.character} goes unpaid, and is owed {action.coins(retainer.owed)}.")
            elif answer == "dismiss":
                self._dismiss(retainer)
            else:
                season.falls_due(f"{retainer.character} is paid {action.coins(cost)} in wages and upkeep.")

    def _pass_on(self, retainer: Retainer) -> bool:
        """The employer is dead or retired. Returns whether someone else takes their retainers on."""
        season, late = self.season, retainer.employer
        heirs = season.living_party()
        options = {"dismiss": "They leave", **{pk: f"They pass to {member}" for pk, member in heirs.items()}}
        key, question = f"heir{late.pk}", f"{late} is out of play, and has retainers to pay."
        while (answer := season.decide(key, question, options)) not in options:
            key += "-again"  # The heir has died since the GM picked them.
        heir = heirs.get(answer)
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
