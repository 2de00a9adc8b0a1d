"""Searching a town or city for hirelings."""

from campaigns.log.action import Action
from characters.actions import activities
from characters.actions import retainers as service
from characters.models import Activity, Character, Skill
from characters.queries.audiences import privately
from characters.queries.names import listed
from characters.wording import counted
from cities.actions.stays import PlacesDay
from cities.models import HiringSearch
from cities.queries import hiring
from rulebook import retainers
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.searches import Terms, with_key


def plan(action: Action, character: Character, search: Terms, days: int, descriptor: str, skill: Skill | None) -> None:
    """The descriptor and the skill each count only in a search that goes by one."""
    hiring.prospect(character, search, days, action.house)  # For its refusals.
    if not search.by_skill:
        skill = None
    if not search.by_descriptor:
        descriptor = ""
    label = hiring.label_for(search, skill or descriptor, action.house)
    activity = activities.plan(action, character, Activity.Kind.SEARCH, label, days, skill=skill)
    HiringSearch.objects.create(campaign=action.campaign, activity=activity, kind=search.key, descriptor=descriptor)


def follow_the_rules(action: Action, before: House) -> None:
    """After a change of house rules. Each searcher is told what it does to their plan. Those found so far stay."""
    if (before.searches, before.ladder) == (action.house.searches, action.house.ladder):
        return
    for activity in hiring.planned(action):
        if with_key(action.house.searches, activity.search.kind):
            _follow(action, activity, before)
        else:
            _tell(action, activity, "is dropped, since that search is no longer in the rules")
            activity.delete()


def _follow(action: Action, activity: Activity, before: House) -> None:
    house = action.house
    old, new = hiring.terms_of(activity, activity.search, before), hiring.terms_of(activity, activity.search, house)
    was_to_come, to_come = hiring.still_to_come(activity, old, before), hiring.still_to_come(activity, new, house)
    if to_come > max(was_to_come, hiring.MOST_APPLICANTS):
        raise RuleError(
            f"{activity} would bring {to_come} applicants, and a list holds {hiring.MOST_APPLICANTS}. "
            "Drop that plan first, or let it end.",
            f"days_a_find_{new.key}",
        )
    news = []
    if to_come != was_to_come:
        news.append(f"has {counted(to_come, 'applicant')} still to come, not {was_to_come}")
    if not new.is_open_to(activity.character.notches_as(Skill.Role.CARAVANNER), house.ladder):
        news.append(f"takes {new.searcher(house.ladder)}")
    if new.needs_town and not old.needs_town:
        news.append("needs a town")
    elif old.needs_town and not new.needs_town:
        news.append("needs no town")
    if new.rank_found != old.rank_found:
        news.append(f"finds {_whom(new, house)} from now on")
    if news:
        _tell(action, activity, listed(news))
    label = hiring.label_for(new, activity.skill or activity.search.descriptor, house)
    if label != activity.label:
        activity.label = label
        activity.save(update_fields=["label"])


def _whom(terms: Terms, house: House) -> str:
    if terms.rank_found is None:
        return "beginners"
    return f"{house.ladder[terms.rank_found].label} hirelings"


def _tell(action: Action, activity: Activity, news: str) -> None:
    character = activity.character
    action.tell("plan", f"{activity} {news}.", privately(character), about=[character])


class HiringDay:
    """Searches, while days pass."""

    def __init__(self, places: PlacesDay) -> None:
        self.places = places
        self.season = places.season

    def search(self, character: Character, activity: Activity) -> bool:
        """Returns whether the day is spent on it."""
        season = self.season
        ladder = season.action.house.ladder
        detail = self.places.searches[activity.pk]
        terms = hiring.terms_of(activity, detail, season.action.house)
        if terms.needs_town and not self._may_search_here(character, activity):
            season.give_up(character, activity, "there is nobody to hire here")
            return False
        notches = character.notches_as(Skill.Role.CARAVANNER)
        if not terms.is_open_to(notches, ladder):
            season.give_up(character, activity, f"it takes {terms.searcher(ladder)}")
            return False
        is_last_day = activity.left == 1
        found_before = retainers.applicants(terms, activity.done, notches, ended=False, ladder=ladder)
        found_by_tonight = retainers.applicants(terms, activity.done + 1, notches, ended=is_last_day, ladder=ladder)
        descriptors = {skill: skill.descriptors for skill in season.skills}
        wanted = [
            skill for skill in season.skills if skill == activity.skill or detail.descriptor in descriptors[skill]
        ]
        for _ in range(found_by_tonight - found_before):
            applicant = retainers.applicant(terms, descriptors, wanted, season.action.die, ladder)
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
