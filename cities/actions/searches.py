"""Searching a town or city for hirelings."""

from campaigns.log.action import Action
from characters.actions import activities
from characters.actions import retainers as service
from characters.models import Activity, Character, Skill
from cities.actions.stays import Places
from cities.models import HiringSearch
from rulebook import retainers
from rulebook.errors import RuleError
from rulebook.retainers import Search

MOST_APPLICANTS = 60


def expected(character: Character, search: Search, days: int) -> int:
    count = retainers.applicants(search, days, character.notches_as(Skill.Role.CARAVANNER))
    if not count:
        raise RuleError(f"This search takes {search.days_a_find} days for each find.", "days")
    if count > MOST_APPLICANTS:
        raise RuleError(
            f"That would bring {count} applicants, and a list holds {MOST_APPLICANTS}. Search for fewer days.", "days"
        )
    return count


def plan(action: Action, character: Character, search: Search, days: int, descriptor: str, skill: Skill | None) -> None:
    expected(character, search, days)
    sought = str(skill) if search.by_skill else descriptor if search.by_descriptor else ""
    label = f"Search for {'Professionals' if search.is_professional else 'hirelings'}" + (
        f" ({sought})" if sought else ""
    )
    activity = activities.plan(
        action, character, Activity.Kind.SEARCH, label, days, skill=skill if search.by_skill else None
    )
    HiringSearch.objects.create(
        campaign=action.campaign, activity=activity, kind=search, descriptor=descriptor * search.by_descriptor
    )


class Searches:
    """Searches, while days pass."""

    def __init__(self, places: Places) -> None:
        self.places, self.season = places, places.season
        self.details = {
            one.activity_id: one for one in HiringSearch.objects.filter(campaign=self.season.action.campaign)
        }

    def work(self, character: Character, activity: Activity) -> bool:
        season, action, detail = self.season, self.season.action, self.details[activity.pk]
        search, where = Search(detail.kind), self.places.of(character)
        if where and not where.city_id:
            question = f"{character} is at {where.place}, and hirelings are found in a town or city."
            if (
                season.decide(f"away{activity.pk}", question, {"drop": "Give up the search", "go": "Allow it here"})
                == "drop"
            ):
                season.give_up(character, activity, "there is nobody to hire here")
                return False
        notches = character.notches_as(Skill.Role.CARAVANNER)
        try:
            so_far = retainers.applicants(search, activity.done, notches, ended=False)
        except RuleError:
            season.give_up(character, activity, "it takes an Apprentice Caravanner")
            return False
        skills = {skill: skill.descriptors for skill in season.skills}
        wanted = [skill for skill in skills if skill == activity.skill or detail.descriptor in skills[skill]]
        for _ in range(retainers.applicants(search, activity.done + 1, notches, ended=activity.left == 1) - so_far):
            service.bring(action, character, retainers.applicant(search, skills, wanted, action.die), is_follower=False)
            season.digests[character].counts["{} applicant found|{} applicants found"] += 1
        return True
