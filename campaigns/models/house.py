"""The two game rows that every campaign has one of: its house rules and its calendar."""

from dataclasses import fields
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models.campaign import Campaign, GameRow, between
from rulebook import calendar, searches
from rulebook.house import House
from rulebook.ladder import FIFTH, FIRST, FOURTH, LAST, MOST_DICE, MOST_SIDES, SECOND, THIRD, Ladder
from rulebook.skill_tests import too_many_criticals

SETTINGS = tuple(field.name for field in fields(House) if isinstance(field.default, int))
"""The fields of `House` that are a number or a switch. Each has a column of its name."""
CRITICALS = tuple(name for name in SETTINGS if name.startswith("criticals_"))
"""In the order of the ranks."""


def _number(label: str, default: int, least: int, most: int, reason: str) -> "models.IntegerField[int, int]":
    return models.IntegerField(label, default=default, validators=between(least, most), help_text=reason)


def _switch(label: str, default: bool, reason: str) -> "models.BooleanField[bool, bool]":
    return models.BooleanField(label, default=default, help_text=reason)


def _criticals(place: int) -> "models.IntegerField[int, int]":
    """The rank's own dice allow fewer: see `rulebook.skill_tests.most_criticals`."""
    reason = "The game names only the first rank's; more mean faster insight."
    if place == FIRST:
        reason = "The game gives 1 and 6, on 1d6."
    return _number(
        f"Criticals of rank {place + 1}",
        default=1,
        least=0,
        most=MOST_DICE * MOST_SIDES // 2,
        reason=f"How many totals at each end of its dice are critical. {reason}",
    )


class HouseRules(GameRow):
    """What `rulebook.house.House` holds. A setting's help text is the ruling's reason."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="rules", editable=False)

    criticals_novice = _criticals(FIRST)
    criticals_apprentice = _criticals(SECOND)
    criticals_professional = _criticals(THIRD)
    criticals_expert = _criticals(FOURTH)
    criticals_master = _criticals(FIFTH)
    criticals_sage = _criticals(LAST)
    equal_tallies = _switch(
        "Equal tallies are enough",
        House.equal_tallies,
        "Tallies need only equal the notches, and that is the cost.",
    )
    rank_lock = _switch(
        "Rank lock",
        House.rank_lock,
        "Insight never gives a notch that would raise the rank. Without it, months of entertainment outrun training.",
    )
    training_days = _number(
        "Days of training",
        default=House.training_days,
        least=1,
        most=360,
        reason="The game says six months; a month of 30 days is our ruling.",
    )
    training_fee = _number(
        "Training fee, in bronze",
        default=House.training_fee,
        least=0,
        most=10_000,
        reason="Multiplied by the number of the notch bought. The game asks for a fee but names none.",
    )
    base_health = _number(
        "Base health", default=House.base_health, least=1, most=20, reason="The game gives no starting health."
    )
    health_per_rank = _number(
        "Health for each Athlete rank",
        default=House.health_per_rank,
        least=0,
        most=10,
        reason="The game says that only Athlete raises health, but not by how much.",
    )
    days_to_heal = _number(
        "Days to heal an injury",
        default=House.days_to_heal,
        least=1,
        most=360,
        reason="The game gives no healing time. A change moves injuries already taken too, unless you set their days.",
    )
    restful_healing = _number(
        "Extra healing for a restful day",
        default=House.restful_healing,
        least=0,
        most=10,
        reason="The game says that the beach speeds healing, but not by how much. At 1, such a day counts as two.",
    )
    least_damage = _number(
        "Least damage",
        default=House.least_damage,
        least=0,
        most=6,
        reason="Without a least damage, fists and light weapons never pass armour.",
    )
    add_margin = _switch(
        "Add the margin to damage", House.add_margin, "Adds what the roll won by, for shorter and deadlier fights."
    )
    roller_wins_ties = _switch(
        "The roller wins ties",
        House.roller_wins_ties,
        "Makes a clash read like any other test, in place of ties going to numbers and then to who engaged first.",
    )
    default_speed = _number(
        "Default speed",
        default=House.default_speed,
        least=1,
        most=30,
        reason="Hexes that a fighter moves in a turn. The game gives no number.",
    )
    wage_per_notch = _number(
        "Monthly wage for a notch, in bronze",
        default=House.wage_per_notch,
        least=0,
        most=1000,
        reason="The game says only that wages rise with skill.",
    )
    upkeep = _number(
        "Monthly upkeep, in bronze",
        default=House.upkeep,
        least=0,
        most=1000,
        reason="The game says that the employer feeds and houses them.",
    )
    hireling_morale = _number(
        "Hirelings' starting morale",
        default=House.hireling_morale,
        least=2,
        most=12,
        reason="The figure in the rules that the game borrows. Lower is braver.",
    )
    follower_morale = _number(
        "Followers' starting morale",
        default=House.follower_morale,
        least=2,
        most=12,
        reason="The game makes followers less steady than hirelings.",
    )
    bronze_per_silver = _number(
        "Bronze to the silver",
        default=House.bronze_per_silver,
        least=2,
        most=1000,
        reason="The game names its coins but not their rates. Purses and prices keep their worth in bronze.",
    )
    silver_per_gold = _number(
        "Silver to the gold", default=House.silver_per_gold, least=2, most=1000, reason="The game gives no rate."
    )
    longer_reach_stops = _switch(
        "A longer reach stops a mover",
        House.longer_reach_stops,
        "The game lets a mover choose whether to engage. With this, a free foe with the longer weapon stops them.",
    )
    felling_blow_stops = _switch(
        "A felling blow stops",
        House.felling_blow_stops,
        "A blow that fells a standing player character stops there, so that no single hit kills one.",
    )
    professional_skills = _number(
        "Skills raised to the third rank",
        default=House.professional_skills,
        least=0,
        most=6,
        reason="How many of their trades' skills a new character may raise that far. The game says one or two.",
    )
    natural_pays_double = _switch(
        "A natural pays 2:1",
        House.natural_pays_double,
        "In place of 3:2, for the slight edge that the game's author expects blackjack's players to have.",
    )
    ranks = models.JSONField(default=list, blank=True, help_text="The six ranks, or none while they are as printed.")
    searches = models.JSONField(default=list, blank=True, help_text="For hirelings, or none while they are as printed.")
    are_chosen = models.BooleanField(default=False, help_text="Until then, a new campaign's checklist asks.")

    class Meta:
        verbose_name = verbose_name_plural = "house rules"

    def __str__(self) -> str:
        return "house rules"

    def clean(self) -> None:
        house = self.house
        for rank in house.ladder:
            if reason := too_many_criticals(house.criticals(rank), rank.pool):
                raise ValidationError(reason)

    @property
    def house(self) -> House:
        settings = {name: getattr(self, name) for name in SETTINGS}
        return House(**settings, ladder=Ladder.from_json(self.ranks), searches=searches.from_json(self.searches))


def setting_label(name: str, ladder: Ladder) -> str:
    """Some settings are named for a rank."""
    if name in CRITICALS:
        return f"{ladder[CRITICALS.index(name)].label} criticals"
    if name == "professional_skills":
        return f"Skills raised to {ladder[THIRD].label}"
    column: Any = HouseRules._meta.get_field(name)
    return str(column.verbose_name)


def default_months() -> list[list[Any]]:
    names = "Frost Thaw Seed Rain Blossom Hay Highsun Harvest Vintage Leaffall Mist Ember"
    return [[name, 30] for name in names.split()]


class Calendar(GameRow):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="calendar", editable=False)
    today = models.PositiveIntegerField(default=0, editable=False, help_text="Days since the first day of year 1.")
    months = models.JSONField(default=default_months, help_text="Each month's name and length.")

    class Meta:
        verbose_name_plural = "calendar"

    def __str__(self) -> str:
        return "calendar"

    def date(self, day: int) -> calendar.Date:
        return calendar.date_of(day, self.months)
