"""Days spent at blocks and on the road."""

from campaigns.log.action import Action
from characters.actions import activities
from characters.actions.season import Season
from characters.models import Activity, Character
from cities.actions import places
from cities.models import Block, HiringSearch, Stay, Whereabouts
from cities.queries import hiring, whereabouts
from cities.queries.stays import Option, options_at
from rulebook.downtime import WEEK
from rulebook.errors import RuleError


def plan(action: Action, character: Character, block: Block, descriptor: str, days: int) -> None:
    """Where a block offers a choice, the player picks the descriptor, never the skill."""
    if Option(block, descriptor) not in options_at(block):
        raise RuleError(f"{block} gives {' or '.join(block.kind.descriptors) or 'no'} tallies.")
    label = f"Stay at {block}"
    if descriptor:
        label += f" ({descriptor})"
    activity = activities.plan(action, character, Activity.Kind.STAY, label, days)
    hold_at(action, activity, block, descriptor)


def hold_at(action: Action, activity: Activity, block: Block, descriptor: str = "") -> None:
    """The plan stands on the player's own page, so its block is no longer a secret."""
    if activity.character.is_players and not block.is_known:
        places.set_revealed(action, block, True)
    Stay.objects.create(campaign=action.campaign, activity=activity, block=block, descriptor=descriptor)


class PlacesDay:
    """Where everyone is, while days pass."""

    def __init__(self, season: Season) -> None:
        self.season = season
        campaign = season.action.campaign
        rows = Whereabouts.objects.filter(campaign=campaign, character__in=season.characters)
        self.where = {row.character_id: row for row in rows.select_related("neighborhood__city")}
        stays = Stay.objects.filter(campaign=campaign).select_related("block__kind", "block__neighborhood__city")
        self.stays = {stay.activity_id: stay for stay in stays}
        self.searches = {search.activity_id: search for search in HiringSearch.objects.filter(campaign=campaign)}

    def of(self, character: Character) -> Whereabouts | None:
        return whereabouts.among(self.where, character)

    def on_the_road(self, character: Character) -> bool:
        where = self.of(character)
        return bool(where and where.arrives_on is not None)

    def in_a_crowd(self, character: Character, activity: Activity | None) -> bool:
        """Someone who was never placed is in a town to search it, and then stays for the rest of that week."""
        if where := self.of(character):
            return where.arrives_on is None and where.is_a_crowded_place
        return self._searches_a_town(activity) or any(0 < days < WEEK for days in character.crowd_days)

    def _searches_a_town(self, activity: Activity | None) -> bool:
        if not activity or activity.pk not in self.searches:
            return False
        return hiring.terms_of(activity, self.searches[activity.pk], self.season.action.house).needs_town

    def arrive(self) -> None:
        for pk, where in self.where.items():
            if where.arrives_on is not None and where.arrives_on <= self.season.action.today:
                where.arrives_on = None
                where.save(update_fields=["arrives_on"])
                character = self.season.characters[pk]
                self.season.tell(character, f"{character} arrives at {where.place}.", "travel")

    def attend(self, character: Character, activity: Activity) -> bool:
        """Go to the activity's block, if it has one, and pay to get in. Returns whether the day is spent there."""
        if not (stay := self.stays.get(activity.pk)):
            return True
        season = self.season
        block = stay.block
        where = self.of(character)
        if where and not where.is_in_city_of(block):
            question = f"{character} is at {where.place}, and {block} is in {block.neighborhood.city}."
            options = {"drop": f"Give up “{activity.label}”", "go": "Let them be there, with no days of travel"}
            if season.decide(f"away{activity.pk}", question, options) == "drop":
                season.give_up(character, activity, f"it is in {block.neighborhood.city}")
                return False
        if not season.charge_for(character, activity, block.entry_price, "entry"):
            return False
        if not where or where.block_id != block.pk:
            there = Whereabouts(neighborhood=block.neighborhood, block=block)
            self.where[character.pk] = places.put(season.action, character, there)
        if block.kind.restful:
            season.rested.add(character)
        return True

    def be_entertained(self, character: Character, activity: Activity) -> bool:
        """Entertainment gives one tally a day, in a random skill of the descriptor, trained or not."""
        descriptor = self.stays[activity.pk].descriptor
        skills = [skill for skill in self.season.skills if descriptor in skill.descriptors]
        if skills and character.may_act:
            self.season.learn(character, self.season.pick_skill(character, activity, skills), marks=1)
        return True
