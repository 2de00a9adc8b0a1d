"""Giving the starter world's fighting styles, with their texts and sets, to a campaign that was made without them."""

from typing import Any

from campaigns.log.action import Action
from characters.models import Skill, Style, Weapon, WeaponSet
from characters.queries.names import listed
from rulebook.errors import RuleError
from transfer import starter


def add_starter_styles(action: Action) -> None:
    changed = fill_in_styles(action)
    if not changed:
        raise RuleError("The starter world has nothing more for this campaign's styles. Edit them under World data.")
    action.tell("world", f"Added from the starter world: texts and weapon sets for {listed(changed)}.")


def fill_in_styles(action: Action) -> list[Style]:
    """What the GM wrote stays. Skills and weapons go by name, and what needs one that is gone is passed over."""
    styles = _by_name(Style.objects.filter(campaign=action.campaign))
    skills = _by_name(Skill.objects.filter(campaign=action.campaign, role=Skill.Role.COMBATANT))
    weapons = _by_name(Weapon.objects.filter(campaign=action.campaign))
    changed = []
    for name, entry in starter.read("styles").items():
        style = styles.get(name.casefold())
        skill = skills.get(entry["skill"].casefold())
        if skill and not style:
            style = Style(campaign=action.campaign, name=name, skill=skill, invented=entry.get("invented", True))
        if style and _fill_in(style, entry, weapons):
            changed.append(style)
    return changed


def _by_name(rows: Any) -> dict[str, Any]:
    return {row.name.casefold(): row for row in rows}


def _fill_in(style: Style, entry: dict[str, Any], weapons: dict[str, Weapon]) -> bool:
    """Returns whether anything was missing."""
    lacked_text = not style.description
    if lacked_text:
        style.description = entry["description"]
        style.save()
    if style.weapon_sets.exists():
        return lacked_text
    for listed_set in entry["weapon_sets"]:
        names = [name.casefold() for name in listed_set["weapons"]]
        if all(name in weapons for name in names):
            weapon_set = WeaponSet.objects.create(campaign=style.campaign, style=style, invented=True)
            weapon_set.weapons.add(*(weapons[name] for name in names))
    return lacked_text or style.weapon_sets.exists()
