"""The builder's form. Its fields grow with each trade that is picked."""

from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.text import Truncator

from campaigns.web.fields import CampaignForm, Name, Number, Pick, PickMany
from characters.models import Skill, Trade, TradeGear, Weapon
from characters.queries.trades import Catalogue, Stint, notches
from rulebook.dice import Pool
from rulebook.ranks import APTITUDES, Rank

MOST_TRADES = 8


class Exactly(PickMany):
    def __init__(self, count: int, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.count = count

    def clean(self, value: Any) -> list[Any]:
        chosen = super().clean(value)
        if len(chosen) != min(self.count, len(self.rows)):
            raise forms.ValidationError(f"Pick exactly {self.count}.")
        return chosen


class AtMost(PickMany):
    def __init__(self, count: int, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.count = count

    def clean(self, value: Any) -> list[Any]:
        chosen = super().clean(value)
        if len(chosen) > self.count:
            raise forms.ValidationError(f"Pick at most {self.count}.")
        return chosen


class WeaponSet(PickMany):
    def __init__(self, under: int, limit: str) -> None:
        super().__init__(label=f"Weapons that together cost under {limit}")
        self.under, self.limit = under, limit

    def clean(self, value: Any) -> list[Any]:
        chosen = super().clean(value)
        if sum(weapon.price for weapon in chosen) >= self.under:
            raise forms.ValidationError(f"Together these must cost under {self.limit}. Leave one out.")
        return chosen


class BuilderForm(CampaignForm):
    """Always bound: the page sends what is typed so far, and gets back the questions that follow from it."""

    name = Name(label="Name", error_messages={"required": "Give your character a name."})
    player = Pick(label="Player", none="Nobody yet")
    max_injuries = forms.TypedChoiceField(
        label="Body", coerce=int, choices=[(2, "Sturdy: 2 injuries"), (1, "Slight: 1 injury")]
    )

    def limit(self) -> None:
        self.catalogue = Catalogue(self.viewer)
        self.stints: list[Stint] = []
        self.steps: list[tuple[Stint | None, list[forms.BoundField]]] = []
        if self.viewer.is_gm:
            self.offer("player", self.viewer.campaign.members.players())
        else:
            del self.fields["player"]
        for aptitude in APTITUDES:
            self.fields[aptitude] = Number(1, 6, label=aptitude.title())
        for number in range(MOST_TRADES):
            self._asked: list[forms.BoundField] = []
            picker = (
                Pick(label="Another trade, or the same again", none="No more")
                if number
                else Pick(label="Trade", widget=forms.RadioSelect)
            )
            trades = self._ask(f"trade{number}", picker, self.catalogue.trades)
            stint = self._stint(f"t{number}_{trades[0].pk}", trades[0]) if trades else None
            self.steps.append((stint, self._asked))
            if not stint:
                break
            self.stints.append(stint)
        self.raised_skills = self._ask_which_to_raise()

    def _ask_which_to_raise(self) -> list[Skill]:
        most, professional = self.viewer.house.professional_skills, Rank.PROFESSIONAL
        given = notches(self.stints)
        skills = [skill for skill in self.catalogue.skills if most and 0 < given[skill] < professional.notches]
        field = AtMost(
            most,
            label=f"Raise up to {most} of these to {professional.label}",
            help_text=f"Each starts with {professional.notches} notches.",
        )
        self._asked = []
        return self._ask("raised", field, skills)[:most]

    def _ask(self, name: str, field: forms.Field, rows: list[Any] | None = None) -> list[Any]:
        """Add a question, and return its answers so far."""
        self.fields[name] = field
        self._asked.append(self[name])
        if isinstance(field, Pick):
            field.offer(rows or [])
            if not field.none:
                field.choices = [(pk, self._label(row)) for pk, row in field.rows.items()]
            sent = self[name].data
            return [row for pk, row in field.rows.items() if pk in (sent if isinstance(sent, list) else [sent])]
        try:
            return [field.clean(self.data.get(name))]
        except forms.ValidationError:
            return [None]

    def _choose(self, name: str, label: str, rows: list[Any], count: int = 1) -> list[Any]:
        if len(rows) <= count:
            return rows
        return self._ask(
            name, Exactly(count, label=label) if count > 1 else Pick(label=label, widget=forms.RadioSelect), rows
        )

    def _stint(self, prefix: str, trade: Trade) -> Stint:
        catalogue = self.catalogue
        stint = Stint(trade, catalogue.fixed_skills(trade))
        factions = catalogue.factions_for(trade)
        if trade.faction_optional:
            joined = self._ask(f"{prefix}_faction", Pick(label="Membership", none="None"), factions)
        else:
            joined = self._choose(f"{prefix}_faction", "Membership", factions)
        stint.faction = joined[0] if joined else None
        for grant in catalogue.open_grants(trade):
            label = f"A notch in {'one' if grant.count == 1 else f'each of {grant.count}'} of these"
            stint.skills += self._choose(
                f"{prefix}_skills{grant.pk}", label, catalogue.skills_for(grant, stint.skills), grant.count
            )
        for skill in stint.skills:
            if skill.label and not stint.label(skill):
                question = Name(40, label=f"{skill}: which {skill.label}? (optional)", required=False)
                stint.labels[skill] = self._ask(f"{prefix}_label{skill.pk}", question)[0] or ""
        for gear in trade.gear.all():
            if gear.choice and gear.only_with in (None, *stint.skills):
                stint.weapons += self._weapons(f"{prefix}_gear{gear.pk}", gear)
        if trade.question:
            stint.answer = self._ask(f"{prefix}_answer", Name(120, label=trade.question, required=False))[0] or ""
        dice = Pool.parse(trade.funds).dice_only
        funds = Number(
            dice.lowest, dice.highest, label=f"Real {dice} for funds", required=False, help_text="Empty rolls for you."
        )
        stint.real_funds = self._ask(f"{prefix}_funds", funds)[0]
        return stint

    def _weapons(self, name: str, gear: TradeGear) -> list[Any]:
        weapons = self.catalogue.weapons_for(gear)
        if not (gear.under and weapons):
            return self._choose(name, "A ranged weapon", weapons)
        field = WeaponSet(gear.under, self.viewer.coins(gear.under))
        return self._ask(name, field, weapons)

    def _label(self, row: Any) -> str:
        """Enough to choose by, for someone who does not know the game."""
        if isinstance(row, Weapon):
            note = f"{row.figures}; {row.skill.aptitude}; {self.viewer.coins(row.price)}"
        else:
            note = Truncator(row.description).chars(40) if isinstance(row, Trade) else ""
        return format_html("{} <small>{}</small>", row, note) if note else str(row)

    def aptitudes(self) -> list[forms.BoundField]:
        return [self[name] for name in APTITUDES]

    def values(self) -> dict[str, Any]:
        """The character's own columns, as far as they are valid."""
        data = self.so_far()
        return {name: data[name] for name in ("name", "player", "max_injuries", *APTITUDES) if name in data}
