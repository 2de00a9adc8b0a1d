"""The rows of a campaign's world that a spreadsheet may name, held in memory."""

from collections import defaultdict
from typing import Any

from campaigns.models import Campaign
from characters.models import Condition, Skill, SpecialAbility, Style, Weapon
from cities.models import Block, BlockKind, City, Hook, Neighborhood
from combat.models import GroundKind
from herblore.models import Effect, Herb, Part
from transfer.spreadsheets.columns import Kind, key

PARENTS: dict[Any, str] = {Neighborhood: "city", Block: "neighborhood", Part: "herb"}
"""For the models whose names are unique only within another row: the link to that row."""


class WorldIndex:
    """A campaign's rows by parent and name: those that are stored, and those that the file has added so far."""

    def __init__(self, campaign: Campaign, kind: Kind) -> None:
        self.campaign = campaign
        self.rows: dict[tuple[Any, int, str], Any] = {}
        """By model, the parent's `id()` and the name's `key`."""
        self.effects: dict[tuple[int, bool], list[Effect]] = defaultdict(list)
        """By herb, and by whether they are hidden."""
        self.hooks: dict[int, list[Hook]] = defaultdict(list)
        """By block."""
        self.linkable: dict[Any, dict[str, Any]] = {}
        """For each model that a cell may name, its rows by their names' `key`."""
        self._by_pk: dict[tuple[Any, int], Any] = {}
        if kind.model in (Skill, Weapon, Condition, Style, SpecialAbility):
            self._load_skills()
        if kind.model in (Herb, SpecialAbility, GroundKind):
            self.linkable[Condition] = {key(row.name): row for row in self._load(Condition)}
        if kind.model is Style:
            self.linkable[Weapon] = {key(row.name): row for row in self._load(Weapon)}
        if kind.model is Block:
            self.linkable[BlockKind] = {key(row.name): row for row in self._load(BlockKind)}
            self._load(City)
            self._load(Neighborhood)
            for hook in Hook.objects.filter(campaign=campaign):
                self.hooks[hook.block_id].append(hook)
        if kind.model not in (Skill, SpecialAbility):  # Abilities are known by their owners, which their planner loads.
            self._load(kind.model)
        if kind.model is Herb:
            self._load(Part)
            for effect in Effect.objects.filter(campaign=campaign).select_related("condition", "overdose"):
                self.effects[effect.herb_id, effect.hidden].append(effect)

    def _load(self, model: Any) -> list[Any]:
        rows = list(model.objects.filter(campaign=self.campaign))
        links = [link for link in model._meta.fields if link.is_relation]
        for row in rows:
            self._by_pk[model, row.pk] = row
            for link in links:
                if loaded := self._by_pk.get((link.related_model, getattr(row, link.attname))):
                    setattr(row, link.name, loaded)
            parent = None
            if model in PARENTS:
                parent = getattr(row, PARENTS[model])
            self.rows[model, id(parent), key(row.name)] = row
        return rows

    def _load_skills(self) -> None:
        own = {key(skill.name): skill for skill in self._load(Skill)}
        other = {key(name): skill for skill in own.values() for name in skill.other_names.split(",") if name.strip()}
        self.linkable[Skill] = other | own
        self.rows |= {(Skill, id(None), name): skill for name, skill in self.linkable[Skill].items()}

    def find_or_make(self, model: Any, name: str, parent: Any = None) -> Any:
        identity = (model, id(parent), key(name))  # A parent that is new has no primary key yet.
        if identity not in self.rows:
            row = model(campaign=self.campaign, name=name)
            self.rows[identity] = row
            if parent:
                setattr(row, PARENTS[model], parent)
            if model is Weapon:
                row.skill = self._usual_weapon_skill()
        return self.rows[identity]

    def _usual_weapon_skill(self) -> Any:
        """The Combatant skill of Strength, or else the first Combatant skill."""
        combatant = (skill for skill in self.linkable[Skill].values() if skill.role == Skill.Role.COMBATANT)
        return min(combatant, key=lambda skill: skill.aptitude != "strength")
