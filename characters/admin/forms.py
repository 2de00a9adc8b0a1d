"""A character's form on the admin site. It only checks what was typed: the actions do the saving."""

import copy
from typing import Any

from django import forms

from campaigns.admin.forms import WorldForm
from campaigns.web.fields import Number
from characters.forms.people import SheetForm, max_injuries_field
from characters.models import Character, Skill
from rulebook.ranks import APTITUDES

Status = Character.Status

AS_ON_THE_EDIT_PAGE = (
    "name",
    "alias",
    "is_goon",
    "purse",
    *APTITUDES,
    "set_health",
    "set_weight_class",
    "set_speed",
    "size",
    "benefits",
    "gm_notes",
)
PICKERS = ("player", "weapon", "armour", "memberships", "styles")


class CharacterForm(WorldForm):
    """It carries its first values, so that a save changes only what the GM changed."""

    skills: dict[str, Skill] = {}
    """By the names of their fields."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        character = self.instance
        purse: Any = self.fields["purse"]
        purse.house = self.campaign.rules.house
        self.fields["max_injuries"] = max_injuries_field(character.is_npc, character)
        self.fields["status"] = forms.ChoiceField(label="Status", choices=_statuses_open_to(character))
        notches = dict(character.tracks.values_list("skill", "notches"))
        for name, skill in self.skills.items():
            self.initial[name] = notches.get(skill.pk) or None
        for name, field in self.fields.items():
            field.show_hidden_initial = True
            if name in PICKERS:
                field.required = False

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name not in self.skills}

    def changed_notches(self) -> dict[Skill, int]:
        return {skill: self.cleaned_data[name] or 0 for name, skill in self.skills.items() if name in self.changed_data}


def _statuses_open_to(character: Character) -> list[tuple[str, str]]:
    """Nobody goes back to being a draft."""
    statuses = [Status.ACTIVE, Status.RETIRED]
    if character.status == Status.DRAFT:
        statuses = [Status.DRAFT, Status.ACTIVE]
    return [(status.value, status.label) for status in statuses]


def form_with(skills: list[Skill], shown: list[str], top: int) -> type[CharacterForm]:
    """The admin site reads a form's fields from its class, so each campaign's skills need a class of their own."""
    by_field = {skill_field(skill): skill for skill in skills}
    fields = {name: copy.deepcopy(SheetForm.base_fields[name]) for name in AS_ON_THE_EDIT_PAGE if name in shown}
    for name, skill in by_field.items():
        fields[name] = Number(0, top, label=skill.name, required=False)
    return type("CharacterForm", (CharacterForm,), {"skills": by_field, **fields})


def skill_field(skill: Skill) -> str:
    return f"skill_{skill.pk}"
