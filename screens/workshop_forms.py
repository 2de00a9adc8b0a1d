"""The workshop's forms. Each turns what was typed into a proposal, which is previewed and then confirmed."""

from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms import setting_field
from campaigns.models.house import CRITICALS
from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, Name, Number
from rulebook import ladder
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.ladder import Ladder, Rung
from rulebook.presets import PRESETS, Preset
from rulebook.skill_tests import too_many_criticals
from screens.actions import house_rules
from screens.actions.proposals import Proposal
from screens.queries.workshop.differences import RANK_COLUMNS, cells_of, in_words

AREAS = {
    "Advancement": ["equal_tallies", "rank_lock", "training_days", "training_fee"],
    "Health": ["base_health", "health_per_rank", "days_to_heal", "restful_healing"],
    "Fights": [
        "least_damage",
        "add_margin",
        "roller_wins_ties",
        "default_speed",
        "longer_reach_stops",
        "felling_blow_stops",
    ],
    "New characters": ["professional_skills"],
    "Casino": ["natural_pays_double"],
    "Retainers": ["wage_per_notch", "upkeep", "hireling_morale", "follower_morale"],
    "Money": ["bronze_per_silver", "silver_per_gold"],
}
"""Every setting but the criticals, which stand beside their ranks."""


class BenchForm(CampaignForm):
    """Edits what is stored. A subclass adds its fields in `limit`, each with the stored value as its `initial`.

    Each field is sent with the value that it began with. One that was not edited, or not sent, follows what is stored
    now, so it never puts back what another screen has changed. A link can thus propose a change: `?base_health=3`.
    """

    def __init__(self, viewer: Viewer, sent: QueryDict) -> None:
        values: dict[str, Any] = sent.dict()
        super().__init__(viewer, values)
        self.data = values
        for name, field in self.fields.items():
            field.show_hidden_initial = True
            if self.add_initial_prefix(name) not in values:
                values[self.add_initial_prefix(name)] = field.initial
                values.setdefault(name, field.initial)
        self.edited = self.changed_data
        for name, field in self.fields.items():
            if name not in self.edited:
                values[name] = values[self.add_initial_prefix(name)] = field.initial

    def proposal(self) -> Proposal | None:
        """Of a valid form. None if it would change nothing."""
        raise NotImplementedError

    def stored_meanwhile(self, name: str) -> str:
        """What another screen has set an edited field to since this one began, if it has."""
        field = self.fields[name]
        if field.has_changed(field.initial, self.data[self.add_initial_prefix(name)]) and self.differs(name):
            return in_words(field.initial)
        return ""

    def differs(self, name: str) -> bool:
        """From what is stored."""
        return self.fields[name].has_changed(self.fields[name].initial, self[name].data)

    def query_for(self, **values: object) -> str:
        """For a link to this proposal, with some of its values changed."""
        query = QueryDict(mutable=True)
        for name, value in ({name: self[name].data for name in self.edited} | values).items():
            query[name] = str(value)
        return query.urlencode()


class HouseForm(BenchForm):
    def proposed(self) -> House:
        raise NotImplementedError

    def proposal(self) -> Proposal | None:
        if self.proposed() == self.viewer.house:
            return None
        return partial(house_rules.change, after=self.proposed())


class SettingsForm(HouseForm):
    def limit(self) -> None:
        for names in AREAS.values():
            for name in names:
                self.fields[name] = setting_field(name, self.viewer.house)

    def proposed(self) -> House:
        return replace(self.viewer.house, **self.cleaned_data)


class RanksForm(HouseForm):
    """Its fields are named for their column and the rank's place, as in "dv_2", like the ladder's refusals."""

    def limit(self) -> None:
        house = self.viewer.house
        for place, rung in enumerate(house.ladder.rungs):
            row = {
                "name": Name(required=False),
                "other_names": Name(200, required=False),
                "notches": Number(0, ladder.HIGHEST_TOP),
                "dice": Name(required=False),
                "dv": Number(1, ladder.HIGHEST_DV),
            }
            for column, stored in cells_of(rung).items():
                row[column].initial = stored
                row[column].widget.attrs["aria-label"] = f"{rung.name}'s {RANK_COLUMNS[column]}"
                self.fields[f"{column}_{place}"] = row[column]
            self.fields[CRITICALS[place]] = setting_field(CRITICALS[place], house, for_any_dice=True)

    @staticmethod
    def values_of(house: House) -> dict[str, object]:
        values: dict[str, object] = {name: getattr(house, name) for name in CRITICALS}
        for place, rung in enumerate(house.ladder.rungs):
            values |= {f"{column}_{place}": value for column, value in cells_of(rung).items()}
        return values

    def row_differs(self, place: int) -> bool:
        return any(map(self.differs, [CRITICALS[place], *(f"{column}_{place}" for column in RANK_COLUMNS)]))

    def clean(self) -> None:
        self.rungs = [self._rung(place) for place in range(len(CRITICALS))]
        for fault in ladder.faults(self.rungs):
            self._refuse(fault.field, fault.message)
        for place, name in enumerate(CRITICALS):
            if name in self.cleaned_data and not self.has_error(f"dice_{place}"):
                self._refuse(name, too_many_criticals(self.cleaned_data[name], self.rungs[place].pool))

    def _rung(self, place: int) -> Rung:
        """A cell that cannot be read counts as stored, so that the rest of the table is still checked."""
        stored = self.viewer.house.ladder.rungs[place]
        cells: dict[str, Any] = {
            column: self.cleaned_data.get(f"{column}_{place}", value) for column, value in cells_of(stored).items()
        }
        try:
            pool = Pool.parse(cells["dice"])
        except RuleError:
            most = f"at most {ladder.MOST_DICE} dice, of 2 to {ladder.MOST_SIDES} sides"
            self._refuse(f"dice_{place}", f"Write dice like 2d6+1d4. Exact odds allow {most}.")
            pool = stored.pool
        other_names = tuple(name.strip() for name in cells["other_names"].split(",") if name.strip())
        return Rung(cells["name"], other_names, cells["notches"], pool, cells["dv"])

    def _refuse(self, name: str, reason: str) -> None:
        if reason and not self.has_error(name):
            self.add_error(name, reason)

    def proposed(self) -> House:
        criticals = {name: self.cleaned_data[name] for name in CRITICALS}
        return replace(self.viewer.house, ladder=Ladder.of_rows(self.rungs), **criticals)


class PresetForm(CampaignForm):
    preset = forms.MultipleChoiceField(
        choices=[(preset.key, preset.name) for preset in PRESETS],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Pick one of the presets."),
    )
    take_off = forms.BooleanField(required=False)

    @property
    def presets(self) -> list[Preset]:
        return [preset for preset in PRESETS if preset.key in self.cleaned_data["preset"]]

    def proposal(self) -> Proposal:
        if self.cleaned_data["take_off"]:
            return partial(house_rules.take_off, presets=self.presets)
        return partial(house_rules.put_in_force, presets=self.presets)
