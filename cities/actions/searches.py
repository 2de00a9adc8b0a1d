"""Searching a town or city for hirelings."""

from campaigns.log.action import Action
from characters.actions import activities
from characters.actions import retainers as service
from characters.models import Activity, Character, Skill
from cities.actions.stays import PlacesDay
from cities.models import HiringSearch
from cities.queries import hiring
from rulebook import retainers
from rulebook.errors import RuleError
from rulebook.retainers import Search


def plan(action: Action, character: Character, search: Search, days: int, descriptor: str, skill: Skill | None) -> None:
    """The descriptor and the skill each count only in a search that goes by one."""
    hiring.prospect(character, search, days)  # For its refusals.
    if not search.by_skill:
        skill = None
    if not search.by_descriptor:
        descriptor = ""
    label = "Search for Professionals" if search.is_professional else "Search for hirelings"
    if sought := skill or descriptor:
        label += f" ({sought})"
    activity = activities.plan(action, character, Activity.Kind.SEARCH, label, days, skill=skill)
    HiringSearch.objects.create(campaign=action.campaign, activity=activity, kind=search, descriptor=descriptor)


class HiringDay:
    """Searches, while days pass."""

    def __init__(self, places: PlacesDay) -> None:
        self.places = places
        self.season = places.season
        searches = HiringSearch.objects.filter(campaign=self.season.action.campaign)
        self.details = {detail.activity_id: detail for detail in searches}

    def search(self, character: Character, activity: Activity) -> bool:
        """Returns whether the day is spent on it."""
        season = self.season
        if not self._may_search_here(character, activity):
            season.give_up(character, activity, "there is nobody to hire here")
            return False
        detail = self.details[activity.pk]
        search = Search(detail.kind)
        notches = character.notches_as(Skill.Role.CARAVANNER)
        try:
            found_before = retainers.applicants(search, activity.done, notches, ended=False)
        except RuleError:
            season.give_up(character, activity, "it takes an Apprentice Caravanner")
            return False
        found_by_tonight = retainers.applicants(search, activity.done + 1, notches, ended=activity.left == 1)
        descriptors = {skill: skill.descriptors for skill in season.skills}
        wanted = [
            skill for skill in season.skills if skill == activity.skill or detail.descriptor in descriptors[skill]
        ]
        for _ in range(found_by_tonight - found_before):
            applicant = retainers.applicant(search, descriptors, wanted, season.action.die)
            service.bring(season.action, character, applicant, is_follower=False)
            season.digests[character].counts["{} applicant found|{} applicants found"] += 1
        return True

    def _may_search_here(self, character: Character, activity: Activity) -> bool:
        where = self.places.of(character)
        if not where or where.city_id:
            return True
        question = f"{character} is at {where.place}, and hirelings are found in a town or city."
        options = {"drop": "Give up the search", "go": "Allow it here"}
        return self.season.decide(f"away{activity.pk}", question, options) == "go"
