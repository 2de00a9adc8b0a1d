"""The builder's form. Its fields grow with each trade that is picked."""

from dataclasses import dataclass
from typing import Any, TypeVar

from django import forms
from django.db.models import Model

from campaigns.web.fields import CampaignForm, Name, Number, Pick, PickMany
from characters.models import Faction, Skill, Style, Trade, TradeGear, Weapon, WeaponSet
from characters.queries.trades import Catalogue, Stint, notches
from rulebook.dice import Pool
from rulebook.ladder import THIRD
from rulebook.ranks import APTITUDES

MOST_TRADES = 8

Row = TypeVar("Row", bound=Model)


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


class WeaponsUnder(PickMany):
    def __init__(self, under: int, limit: str) -> None:
        super().__init__(label=f"Weapons that together cost under {limit}")
        self.under = under
        self.limit = limit

    def clean(self, value: Any) -> list[Any]:
        chosen = super().clean(value)
        if sum(weapon.price for weapon in chosen) >= self.under:
            raise forms.ValidationError(f"Together these must cost under {self.limit}. Leave one out.")
        return chosen


@dataclass
class Step:
    """The question of which trade, and the questions that follow from it. It has no stint until a trade is picked."""

    questions: list[forms.BoundField]
    stint: Stint | None = None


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
        self.steps: list[Step] = []
        if self.viewer.is_gm:
            self.offer("player", self.viewer.campaign.members.players())
        else:
            del self.fields["player"]
        for aptitude in APTITUDES:
            self.fields[aptitude] = Number(1, 6, label=aptitude.title())
        for number in range(MOST_TRADES):
            step = Step(questions=[])
            self.steps.append(step)
            trade = self._ask_which_trade(number)
            if not trade:
                break
            step.stint = self._ask_about(trade, prefix=f"t{number}_{trade.pk}")
            self.stints.append(step.stint)
        self.raised_skills = self._ask_which_to_raise()

    def _ask_which_trade(self, number: int) -> Trade | None:
        if number == 0:
            picker = Pick(label="Trade", widget=forms.RadioSelect)
        else:
            picker = Pick(label="Another trade, or the same again", none="No more")
        picked: list[Trade] = self._ask_to_pick(f"trade{number}", picker, self.catalogue.trades)
        return picked[0] if picked else None

    def _ask_about(self, trade: Trade, prefix: str) -> Stint:
        """Ask all that a trade leaves open. Each answer may decide what is asked next."""
        stint = Stint(trade, self.catalogue.fixed_skills(trade))
        stint.faction = self._ask_which_faction(f"{prefix}_faction", trade)
        for grant in self.catalogue.open_grants(trade):
            label = "A notch in one of these"
            if grant.count > 1:
                label = f"A notch in each of {grant.count} of these"
            options = self.catalogue.skills_for(grant, stint.skills)
            stint.skills += self._choose(f"{prefix}_skills{grant.pk}", label, options, grant.count)
        stint.chosen_styles = self._ask_which_style(f"{prefix}_style", stint)
        for skill in stint.skills:
            if skill.label and not stint.label(skill):
                question = Name(40, label=f"{skill}: which {skill.label}? (optional)", required=False)
                stint.labels[skill] = self._ask_to_type(f"{prefix}_label{skill.pk}", question) or ""
        for gear in trade.gear.all():
            if gear.choice and stint.qualifies_for(gear):
                stint.weapons += self._ask_which_weapons(f"{prefix}_gear{gear.pk}", gear, stint)
        if trade.question:
            question = Name(120, label=trade.question, required=False)
            stint.answer = self._ask_to_type(f"{prefix}_answer", question) or ""
        dice = Pool.parse(trade.funds).dice_only
        funds = Number(
            dice.lowest, dice.highest, label=f"Real {dice} for money", required=False, help_text="Empty rolls for you."
        )
        stint.real_funds = self._ask_to_type(f"{prefix}_funds", funds)
        return stint

    def _ask_which_faction(self, name: str, trade: Trade) -> Faction | None:
        factions = self.catalogue.factions_for(trade)
        if trade.faction_optional:
            joined = self._ask_to_pick(name, Pick(label="Membership", none="None"), factions)
        else:
            joined = self._choose(name, "Membership", factions)
        return joined[0] if joined else None

    @property
    def _styles_so_far(self) -> list[Style]:
        return [style for stint in self.stints for style in stint.styles]

    def _ask_which_style(self, name: str, stint: Stint) -> list[Style]:
        styles = self.catalogue.styles_for(stint, known=self._styles_so_far)
        if not styles:
            return []
        picker = Pick(label="A fighting style (optional)", none="No style", widget=forms.RadioSelect)
        return self._ask_to_pick(name, picker, styles)

    def _ask_which_weapons(self, name: str, gear: TradeGear, stint: Stint) -> list[Weapon]:
        weapons = self.catalogue.weapons_for(gear)
        if not (gear.under and weapons):
            return self._choose(name, "A ranged weapon", weapons)
        if sets := self.catalogue.weapon_sets_for([*self._styles_so_far, *stint.styles], gear.under):
            picker = Pick(label="A weapon set of their style", none="Other weapons", widget=forms.RadioSelect)
            if picked := self._ask_to_pick(f"{name}_set", picker, sets):
                return picked[0].main_weapon_first
        return self._ask_to_pick(name, WeaponsUnder(gear.under, self.viewer.coins(gear.under)), weapons)

    def _ask_which_to_raise(self) -> list[Skill]:
        """This comes after every trade, and so belongs to no step."""
        most = self.viewer.house.professional_skills
        professional = self.viewer.house.ladder[THIRD]
        given = notches(self.stints, self.viewer.house.ladder)
        skills = [skill for skill in self.catalogue.skills if most and 0 < given[skill] < professional.notches]
        self.fields["raised"] = AtMost(
            most,
            label=f"Raise up to {most} of these to {professional.label}",
            help_text=f"Each starts with {professional.notches} notches.",
        )
        self.offer("raised", skills)
        return self._picked("raised", skills)[:most]

    def _choose(self, name: str, label: str, rows: list[Row], count: int = 1) -> list[Row]:
        """Ask for that many of the rows, unless there are no more than that to choose from."""
        if len(rows) <= count:
            return rows
        if count > 1:
            return self._ask_to_pick(name, Exactly(count, label=label), rows)
        return self._ask_to_pick(name, Pick(label=label, widget=forms.RadioSelect), rows)

    def _ask_to_pick(self, name: str, field: Pick, rows: list[Row]) -> list[Row]:
        """Add a question to the current step, and return the rows that are picked so far."""
        field.offer(rows)
        self._add_question(name, field)
        return self._picked(name, rows)

    def _ask_to_type(self, name: str, field: forms.Field) -> Any:
        """Add a question to the current step, and return its answer, or None while that is not valid."""
        self._add_question(name, field)
        try:
            return field.clean(self.data.get(name))
        except forms.ValidationError:
            return None

    def _add_question(self, name: str, field: forms.Field) -> None:
        self.fields[name] = field
        self.steps[-1].questions.append(self[name])

    def _picked(self, name: str, rows: list[Row]) -> list[Row]:
        sent = self[name].data
        if not isinstance(sent, list):
            sent = [sent]
        return [row for row in rows if str(row.pk) in sent]

    def name_of(self, option: Model) -> str:
        if isinstance(option, WeaponSet):
            return option.weapon_names
        if isinstance(option, Style):
            return f"{option} style"  # A faction or a trade may have the same name.
        return str(option)

    def note_on(self, option: Model | None) -> str:
        """Enough to choose by, for someone who does not know the game."""
        if isinstance(option, Weapon):
            return f"{option.figures.capitalize()}. Uses {option.skill.aptitude}. {self.viewer.coins(option.price)}"
        if isinstance(option, Style):
            sets = [weapon_set.weapon_names for weapon_set in option.weapon_sets.all()]
            return f"{option.skill.aptitude.title()}. {' · '.join(sets)}".strip()
        if isinstance(option, WeaponSet):
            return f"{option.style}. {self.viewer.coins(option.price)}"
        return ""

    def text_about(self, option: Model | None) -> str:
        """As it is stored. Its first words are the note, where there is no other."""
        if isinstance(option, Trade):
            return option.description
        return ""

    def aptitudes(self) -> list[forms.BoundField]:
        return [self[name] for name in APTITUDES]

    def forget_unanswered(self) -> None:
        """For a form that is still being filled in, where an empty box is no mistake yet."""
        for name in list(self.errors):
            if not self.data.get(name):
                del self.errors[name]

    def values(self) -> dict[str, Any]:
        """The character's own columns, as far as they are valid."""
        data = self.so_far()
        return {name: data[name] for name in ("name", "player", "max_injuries", *APTITUDES) if name in data}
