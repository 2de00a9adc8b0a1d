"""What a search for hirelings will bring."""

from dataclasses import dataclass, replace

from campaigns.viewer import Viewer
from characters.models import Activity, Character, Skill
from cities.models import HiringSearch
from rulebook import retainers, searches
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.searches import By, Terms

MOST_APPLICANTS = 60


@dataclass(frozen=True)
class Prospect:
    applicants: int
    caravanner_notches: int
    days_lost: int
    """Those left over after the last find."""


def prospect(character: Character, terms: Terms, days: int, house: House) -> Prospect:
    """Refuses a search that would bring nobody, or too many."""
    notches = character.notches_as(Skill.Role.CARAVANNER)
    count = retainers.applicants(terms, days, notches, ladder=house.ladder)
    if not count:
        raise RuleError(f"This search takes {terms.days_a_find} days for each find.", "days")
    if count > MOST_APPLICANTS:
        raise RuleError(
            f"That would bring {count} applicants, and a list holds {MOST_APPLICANTS}. Search for fewer days.", "days"
        )
    return Prospect(applicants=count, caravanner_notches=notches, days_lost=days % terms.days_a_find)


def planned(viewer: Viewer) -> list[Activity]:
    """Every search that is proposed, waiting or under way, each with its character's stats."""
    queued = Activity.objects.filter(campaign=viewer.campaign, kind=Activity.Kind.SEARCH)
    activities = list(queued.select_related("search", "skill"))
    searchers = Character.objects.filter(pk__in=[activity.character_id for activity in activities]).with_stats()
    by_id = {character.pk: character for character in searchers}
    for activity in activities:
        activity.character = by_id[activity.character_id]
    return activities


def terms_of(activity: Activity, detail: HiringSearch, house: House) -> Terms:
    """A plan follows its row of the table as that is today, but goes on looking for the skill or kind that it named."""
    terms = searches.with_key(house.searches, detail.kind)
    assert terms, "A plan is dropped when its search leaves the rules."
    if activity.skill_id:
        return replace(terms, by=By.SKILL)
    if detail.descriptor:
        return replace(terms, by=By.DESCRIPTOR)
    return replace(terms, by=By.NOTHING)


def still_to_come(activity: Activity, terms: Terms, house: House) -> int:
    """The applicants of its remaining days. Finds fall on whole numbers of days from its start."""
    notches = activity.character.notches_as(Skill.Role.CARAVANNER)
    if not terms.is_open_to(notches, house.ladder):
        return 0
    so_far = retainers.applicants(terms, activity.done, notches, ended=False, ladder=house.ladder)
    return retainers.applicants(terms, activity.days, notches, ladder=house.ladder) - so_far


def label_for(terms: Terms, sought: Skill | str | None, house: House) -> str:
    """What a plan is called in the queue and the log."""
    if terms.name:
        label = f"Search: {terms.name}"
    elif terms.rank_found is None:
        label = "Search for hirelings"
    else:
        label = f"Search for {house.ladder[terms.rank_found].label} hirelings"
    if sought:
        label += f" ({sought})"
    return label[:200]
