"""Hiring, paying and dismissing, and the follower roll."""

from collections import Counter
from collections.abc import Collection, Sequence

from campaigns.log.action import Action
from campaigns.log.shown_rolls import ShownRoll
from characters.actions import npcs, purses, squads
from characters.actions.purses import Holder
from characters.actions.season import Season
from characters.models import Character, Debt, Retainer, Skill
from characters.queries.audiences import privately
from characters.queries.households import retainers_of
from characters.queries.names import listed
from rulebook import retainers
from rulebook.downtime import MONTH, WEEK
from rulebook.errors import RuleError
from rulebook.retainers import Search
from rulebook.working import Sum, Term

Status = Character.Status


def _tell(
    action: Action, employer: Character, text: str, working: Sequence[Sum] = (), roll: ShownRoll | None = None
) -> None:
    action.tell("retainers", text, privately(employer), about=[employer], working=working, roll=roll)


def bring(action: Action, employer: Character, notches: Counter[Skill], is_follower: bool) -> Character:
    """A real character: a follower, who joins at once, or an applicant."""
    if is_follower:
        status = Status.ACTIVE
        payday = action.today + MONTH
    else:
        status = Status.APPLICANT
        payday = None
    character = npcs.person(
        action, notches, hidden=False, player_id=employer.player_id, status=status, colour=employer.crest.hue
    )
    Retainer.objects.create(
        campaign=action.campaign,
        character=character,
        employer=employer,
        is_follower=is_follower,
        payday=payday,
        with_the_party=employer.is_players,
    )
    return character


def answer_applicants(action: Action, employer: Character, ticked_ids: Collection[str], send_all_away: bool) -> None:
    """Hire those who are ticked, or nobody. To hire nobody must be meant, since the rest are cleared away."""
    applying = list(retainers_of(action).filter(employer=employer, payday=None))
    if not applying:
        raise RuleError("These applicants have already been dealt with.")
    chosen = []
    if not send_all_away:
        chosen = [retainer for retainer in applying if str(retainer.pk) in ticked_ids]
        if not chosen:
            raise RuleError("Tick those to hire, or send them all away.", "hire")
    hire(action, employer, chosen)


def hire(action: Action, employer: Character, chosen: Sequence[Retainer]) -> None:
    """Hire some applicants. The rest are cleared away. Only the GM may hire for someone who is unconscious."""
    if chosen and not (action.is_gm and employer.in_play):
        employer.require_may_act(action, "hire")
    for retainer in chosen:
        retainer.payday = action.today + MONTH
        retainer.character.status = Status.ACTIVE
        retainer.save(update_fields=["payday"])
        retainer.character.save(update_fields=["status"])
    Character.objects.filter(service__employer=employer, status=Status.APPLICANT).delete()
    if not chosen:
        _tell(action, employer, f"{employer} sends the applicants away.")
        return
    cost = action.coins(sum(retainer.cost(action.house).value for retainer in chosen))
    names = listed(retainer.character for retainer in chosen)
    _tell(action, employer, f"{employer} hires {names}, for {cost} a month.")


def dismiss(action: Action, retainer: Retainer) -> None:
    """They stay in the world, retired, for the GM to bring back. What they are owed stays owed."""
    character = retainer.character
    retainer.leave_debt()
    who = character.name
    if retainer.owed:
        who += f", who is still owed {action.coins(retainer.owed)},"
    _tell(action, retainer.employer, f"{who} leaves {retainer.employer}'s service.")
    character.player = None
    character.status = Status.RETIRED
    character.save(update_fields=["player", "status"])
    character.activities.all().delete()
    squads.take_out([character])
    retainer.delete()


def _clear_arrears(employer: Character) -> int:
    """Strike out what is owed to those still serving, and return how much it was."""
    owed = sum(retainer.owed for retainer in employer.retainers.all())
    if not owed:
        raise RuleError(f"{employer} owes nothing to anyone in service.")
    employer.retainers.update(owed=0)
    return owed


def pay_arrears(action: Action, employer: Character, purse: Holder | None = None) -> None:
    pay_off(action, employer, _clear_arrears(employer), "wages owed", purse)


def forgive_arrears(action: Action, employer: Character) -> None:
    owed = action.coins(_clear_arrears(employer))
    _tell(action, employer, f"The GM forgives the {owed} that {employer} owes in wages.")


def pay_debt(action: Action, debt: Debt, purse: Holder | None = None) -> None:
    pay_off(action, debt.employer, debt.bronze, f"wages owed to {debt.creditor}", purse)
    debt.delete()


def forgive_debt(action: Action, debt: Debt) -> None:
    _tell(action, debt.employer, f"The GM forgives {debt}, of {action.coins(debt.bronze)}.")
    debt.delete()


def pay_off(action: Action, employer: Character, bronze: int, what: str, purse: Holder | None) -> None:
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
    """Improve their morale, after a fight in which they passed a check."""
    if retainer.morale(action.house) > retainers.BRAVEST:
        retainer.nerve -= 1
        retainer.save(update_fields=["nerve"])
        _tell(action, retainer.employer, f"{retainer.character}'s morale improves to {retainer.morale(action.house)}.")


def roll_followers(action: Action, leader: Character, notch: int, typed: int | None) -> None:
    """The roll for one Leader notch. The GM may have it made without the week in a city."""
    if notch != leader.follower_roll:
        raise RuleError("That follower roll has already been made.")
    if not action.is_gm:
        if not leader.follower_roll_is_ready:
            raise RuleError("The follower roll waits for a week's stay in a city.")
        leader.require_may_act(action)
    throw = retainers.follower_dice(notch).throw(action.die, typed)
    following = len(Character.objects.filter(service__employer=leader, service__is_follower=True).living())
    skills = {skill: skill.descriptors for skill in Skill.objects.filter(campaign=action.campaign)}
    gained = [
        bring(action, leader, retainers.applicant(Search.ANYONE, skills, [], action.die), is_follower=True)
        for _ in range(retainers.followers_gained(throw.total, following))
    ]
    leader.crowd_days = leader.crowd_days[1:]
    leader.leader_rolled = notch
    leader.save(update_fields=["leader_rolled", "days_in_a_crowd", "later_crowd_days"])
    result = f"keeps the {following} who follow already"
    if gained:
        result = f"is joined by {listed(gained)}"
    working = Sum("Followers", (Term(str(throw), throw.total),))
    shown = ShownRoll.of_throw(leader.name, "Followers", throw, crest=leader.crest)
    _tell(action, leader, f"{leader} rolls {throw.total} for followers, and {result}.", [working], shown)


def await_followers(season: Season, leader: Character, in_a_crowd: bool) -> None:
    """A day toward the week's stay that each follower roll waits for. Its days must be in a row."""
    if not leader.in_play:
        return
    before = leader.crowd_days
    stored = (leader.days_in_a_crowd, leader.later_crowd_days)
    leader.crowd_days = [_a_day_later(days, in_a_crowd) for days in before]
    if (leader.days_in_a_crowd, leader.later_crowd_days) != stored:
        season.changed(leader, "days_in_a_crowd", "later_crowd_days")
    if leader.crowd_days.count(WEEK) > before.count(WEEK):
        season.tell(leader, f"Word of {leader} has spread: the follower roll is ready.", "retainers")


def _a_day_later(days: int, in_a_crowd: bool) -> int:
    """A roll that is ready stays ready."""
    if days >= WEEK:
        return days
    if in_a_crowd:
        return days + 1
    return 0


class Payroll:
    """Wages and upkeep, while days pass."""

    def __init__(self, season: Season) -> None:
        self.season = season
        services = [character.service for character in season.characters.values() if hasattr(character, "service")]
        self.retainers = sorted((row for row in services if row.payday is not None), key=lambda row: row.pk)
        for retainer in self.retainers:
            retainer.employer = season.characters[retainer.employer_id]

    def pay(self) -> None:
        """Deal with everyone whose payday has come."""
        today = self.season.action.today
        due = [retainer for retainer in self.retainers if retainer.payday is not None and retainer.payday <= today]
        for retainer in due:
            retainer.payday = today + MONTH
            self.season.changed(retainer, "payday", "owed", "nerve")
            if not (retainer.character.in_play and retainer.with_the_party):
                continue
            if retainer.employer.in_play or self._pass_on(retainer):
                self._charge_wages(retainer)
            else:
                self._dismiss(retainer)

    def _charge_wages(self, retainer: Retainer) -> None:
        season = self.season
        employer = retainer.employer
        coins = season.action.coins
        cost = retainer.cost(season.action.house).value
        otherwise = {"owe": "Owe it, and their morale worsens", "dismiss": "Dismiss whoever cannot be paid"}
        answer = season.charge(employer, cost, "wages and upkeep", f"wages{employer.pk}", otherwise)
        if answer == "owe":
            retainer.owed += cost
            retainer.nerve += 1
            season.digests[employer].counts["{} bronze of wages left owing"] += cost
            season.falls_due(f"{retainer.character} goes unpaid, and is owed {coins(retainer.owed)}.")
        elif answer == "dismiss":
            self._dismiss(retainer)
        else:
            season.falls_due(f"{retainer.character} is paid {coins(cost)} in wages and upkeep.")

    def _pass_on(self, retainer: Retainer) -> bool:
        """The employer is dead or retired. Returns whether someone else takes their retainers on."""
        season = self.season
        former = retainer.employer
        heirs = season.living_party()
        options = {"dismiss": "They leave", **{pk: f"They pass to {member}" for pk, member in heirs.items()}}
        key = f"heir{former.pk}"
        question = f"{former} is out of play, and has retainers to pay."
        while (answer := season.decide(key, question, options)) not in options:
            key += "-again"  # The heir has died since the GM picked them.
        heir = heirs.get(answer)
        if not heir:
            return False
        for passing in self._with_their_squad(retainer):
            passing.employer = heir
            passing.character.player_id = heir.player_id
            season.changed(passing, "employer")
            season.changed(passing.character, "player")
            season.tell(heir, f"{passing.character} passes into {heir}'s service.", "retainers")
        return True

    def _with_their_squad(self, retainer: Retainer) -> list[Retainer]:
        """A squad has one employer, though its members' paydays may differ."""
        squad_id = retainer.character.squad_id
        if not squad_id:
            return [retainer]
        return [other for other in self.retainers if other.character.squad_id == squad_id]

    def _dismiss(self, retainer: Retainer) -> None:
        self.retainers.remove(retainer)
        self.season.forget(retainer)
        for activity in list(self.season.queues.get(retainer.character_id, [])):
            self.season.drop(activity)
        dismiss(self.season.action, retainer)
