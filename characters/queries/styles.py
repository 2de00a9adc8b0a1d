"""Fighting styles, with their weapon sets."""

from django.db.models import QuerySet

from campaigns.live.tokens import rows
from characters.models import Skill, Style, Weapon, WeaponSet

READS = rows(Style, Skill, WeaponSet, WeaponSet.weapons.through, Weapon)


def with_weapon_sets(styles: QuerySet[Style]) -> list[Style]:
    return list(styles.select_related("skill").prefetch_related("weapon_sets__weapons"))
