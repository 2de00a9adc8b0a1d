"""Fighting styles, with their weapon sets."""

from collections import defaultdict
from typing import Any

from characters.models import Style, Weapon, WeaponSet
from rulebook.errors import RuleError
from transfer.spreadsheets import lists
from transfer.spreadsheets.planners.base import Planner
from transfer.spreadsheets.tables import Row

MOST_SETS = 20
"""That one cell may add."""

WeaponLink: Any = WeaponSet.weapons.through


class StylePlanner(Planner):
    NEEDED_LINKS = ("skill",)

    def prepare(self) -> None:
        self.sets: dict[int, list[WeaponSet]] = defaultdict(list)
        """By style."""
        for weapon_set in WeaponSet.objects.filter(campaign=self.world.campaign).prefetch_related("weapons"):
            self.sets[weapon_set.style_id].append(weapon_set)

    def _plan_cells(self, row: Row, style: Style, cells: dict[str, str]) -> None:
        changed = self._fill_in(row, style, {column: text for column, text in cells.items() if column != "weapon sets"})
        if self._sets_the_list(row, "weapon sets"):
            try:
                changed += self._plan_sets(
                    style, lists.read_weapon_sets(cells["weapon sets"], self.world.linkable[Weapon])
                )
            except RuleError as error:
                self._add_fault(row, "weapon sets", error.message)
        self._plan_to_save(row, style, "name", changed)

    def _plan_sets(self, style: Style, wanted: list[set[Weapon]]) -> list[str]:
        """A set that is still listed stays as it is."""
        changed = []
        for stored in self.sets[style.pk]:
            if set(stored.weapons.all()) in wanted:
                wanted.remove(set(stored.weapons.all()))
            else:
                self.plan.dropped.append(stored)
                changed.append(f"delete the set “{stored.weapon_names}”")
        if len(wanted) > MOST_SETS:
            raise RuleError(f"an import adds at most {MOST_SETS} sets to a style.")
        for weapons in wanted:
            in_order = sorted(weapons, key=str)
            weapon_set = WeaponSet(campaign=self.world.campaign, style=style)
            self.plan.rows += [weapon_set, *(WeaponLink(weaponset=weapon_set, weapon=weapon) for weapon in in_order)]
            changed.append(f"new set “{' + '.join(map(str, in_order))}”")
        return changed
