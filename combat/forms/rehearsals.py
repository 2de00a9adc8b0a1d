"""Asking how many foes of a kind give a risk."""

from typing import Any

from django import forms

from campaigns.viewer import Viewer
from campaigns.web.fields import Name, Pick, RankField
from characters.forms.npcs import KitForm
from combat.queries import foe_kinds
from combat.queries.fight_state import FightState
from combat.queries.foe_kinds import FoeKind
from rulebook.ladder import SECOND
from rulebook.risks import Risk

NEW_GOONS = "goons"
RISKS = [(Risk.DEFEAT.value, "the party loses"), (Risk.DEATH.value, "a character dies")]
PERCENTS = (5, 10, 15, 20, 25, 30, 40, 50, 60, 75, 90)


class SuggestionForm(KitForm):
    """It is part of an address, and what that leaves out keeps its first value. So it answers as soon as it opens."""

    foe = forms.ChoiceField(label="Of this kind", error_messages=Pick.default_error_messages)
    goon = Name(label="Name", initial="Goon", error_messages={"required": "Give a name, such as Pirate."})
    rank = RankField(label="Rank", usual=SECOND)
    percent = forms.TypedChoiceField(
        label="For a chance of",
        choices=[(percent, f"{percent}%") for percent in PERCENTS],
        coerce=int,
        initial=25,
        error_messages=Pick.default_error_messages,
    )
    risk = forms.TypedChoiceField(
        label="That", choices=RISKS, coerce=Risk, initial=Risk.DEFEAT.value, error_messages=Pick.default_error_messages
    )

    def __init__(self, viewer: Viewer, asked: dict[str, str], fight_state: FightState) -> None:
        self.kind_by_fighter = foe_kinds.by_fighter(fight_state)
        self.kinds: dict[str, FoeKind] = {}
        self.asked_foe = asked.get("foe")
        super().__init__(viewer, {})
        first_values = {name: self.get_initial_for_field(field, name) for name, field in self.fields.items()}
        self.data = first_values | asked
        if not self.makes_goons:
            self.data |= {name: first_values[name] for name in ("goon", "rank", "weapon", "armour")}

    def limit(self) -> None:
        super().limit()
        in_the_fight = list(dict.fromkeys(self.kind_by_fighter.values()))
        in_the_bestiary = [kind for kind in foe_kinds.in_the_bestiary(self.viewer) if kind not in in_the_fight]
        self.kinds = {kind.key: kind for kind in (*in_the_fight, *in_the_bestiary)}
        groups = {
            "In this fight": [(kind.key, kind.label) for kind in in_the_fight],
            "Made up on the spot": [(NEW_GOONS, "New goons")],
            "From the bestiary": [(kind.key, kind.label) for kind in in_the_bestiary],
        }
        field = self.fields["foe"]
        assert isinstance(field, forms.ChoiceField)
        offered: list[tuple[str, Any]] = [(title, choices) for title, choices in groups.items() if choices]
        if self.asked_foe not in (None, NEW_GOONS, *self.kinds):
            offered.insert(0, ("", "Pick one"))  # Or the list would seem to have chosen its first.
        field.choices = offered
        field.initial = NEW_GOONS
        if in_the_fight:
            field.initial = in_the_fight[0].key

    @property
    def makes_goons(self) -> bool:
        return bool(self.data["foe"] == NEW_GOONS)

    def kind(self) -> FoeKind:
        data = self.cleaned_data
        if self.makes_goons:
            return FoeKind(data["goon"], rank=data["rank"], weapon=data["weapon"], armour=data["armour"])
        return self.kinds[data["foe"]]

    def asked(self) -> dict[str, Any]:
        """What an address needs to ask the same again."""
        return {name: self.data[name] or "" for name in self.fields}


def reinforcing(kind: FoeKind, count: int, arrives: int) -> dict[str, Any]:
    """The fields of a `ReinforceForm` that adds so many."""
    fields = {"side": "foes", "arrives": arrives, "count": 1, "kind_count": 1, "rank": kind.rank.label}
    if kind.creature:
        return fields | {"kind": kind.creature.pk, "kind_count": count}
    kit = {slot: thing.pk for slot, thing in (("weapon", kind.weapon), ("armour", kind.armour)) if thing}
    return fields | kit | {"goon": kind.name, "count": count}
