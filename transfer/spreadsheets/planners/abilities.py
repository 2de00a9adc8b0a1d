"""Abilities, which are known by their owner and their name."""

from collections import defaultdict, deque
from typing import Any

from characters.models import SpecialAbility
from transfer.spreadsheets import owners
from transfer.spreadsheets.columns import key
from transfer.spreadsheets.planners.base import Planner
from transfer.spreadsheets.tables import Row

Identity = tuple[str, str, str]
"""The word for the owner's kind, and the `key` of the owner's name and of the ability's."""


class AbilityPlanner(Planner):
    def prepare(self) -> None:
        campaign = self.world.campaign
        self.unmatched: dict[Identity, deque[SpecialAbility]] = defaultdict(deque)
        """Stored namesakes are matched in the order in which they are exported."""
        for ability in SpecialAbility.objects.filter(campaign=campaign).prefetch_related(*owners.RELATED):
            self.unmatched[owners.word_for(ability), key(ability.owner.name), key(ability.name)].append(ability)
        self.matched: dict[Identity, SpecialAbility] = {}
        self.ownerless: list[SpecialAbility] = []
        """Stand-ins for rows at fault. They are kept so that no later target gets the same `id()`."""
        self.owners: dict[str, list[tuple[str, Any]]] = defaultdict(list)
        """By the `key` of their name, each with the word for its kind."""
        for word, link in owners.LINKS_BY_WORD.items():
            model: Any = SpecialAbility._meta.get_field(link).related_model
            for owner in model.objects.filter(campaign=campaign).only("name"):
                self.owners[key(owner.name)].append((word, owner))

    def _target_of(self, row: Row) -> SpecialAbility:
        name = self._name_in(row, "name", SpecialAbility)
        ability = SpecialAbility(campaign=self.world.campaign, name=name)
        candidates = self._owners_named(row)
        if not candidates:
            self.ownerless.append(ability)
            return ability
        word, owner = candidates[0]
        identity = (word, key(owner.name), key(name))
        if self.unmatched[identity]:
            self.matched[identity] = self.unmatched[identity].popleft()
        elif identity not in self.matched:
            if len(candidates) > 1:
                self._add_fault(row, "owner", f"several are called “{owner.name}”. Rename one, or use their sheet.")
            setattr(ability, owners.LINKS_BY_WORD[word], owner)
            self.matched[identity] = ability
        return self.matched[identity]

    def _owners_named(self, row: Row) -> list[tuple[str, Any]]:
        """They are all of one kind, which the file need not give where only one has that name. Empty after a fault."""
        name, said = row.cells.get("owner", ""), key(row.cells.get("belongs to", ""))
        said = owners.OTHER_WORDS.get(said, said)
        found = [(word, owner) for word, owner in self.owners[key(name)] if said in ("", word)]
        kinds = list(dict.fromkeys(word for word, _ in found))
        if said and said not in owners.LINKS_BY_WORD:
            self._add_fault(
                row, "belongs to", f"“{row.cells['belongs to']}” is not one of {', '.join(owners.LINKS_BY_WORD)}."
            )
        elif not name:
            self._add_missing_value(row, "owner", "the file has no such column.")
        elif not found:
            self._add_fault(row, "owner", f"this campaign has no {said or 'owner'} called “{name}”.")
        elif len(kinds) > 1:
            self._add_fault(row, "belongs to", f"say which “{name}” is meant: {' or '.join(kinds)}.")
        else:
            return found
        return []

    def _title(self, ability: SpecialAbility) -> str:
        return f"{super()._title(ability)} of {ability.owner.name}"

    def _plan_cells(self, row: Row, ability: SpecialAbility, cells: dict[str, str]) -> None:
        """One with no owner is refused already, and only its single cells can still be checked."""
        changed = self._fill_in(row, ability, cells)
        if any(ability.serializable_value(link) for link in owners.LINKS_BY_WORD.values()):
            self._plan_to_save(row, ability, "name", changed)
