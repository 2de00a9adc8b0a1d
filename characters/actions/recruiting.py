"""Making up a whole squad at once: "six pirates with cutlasses, hired by Mercedes"."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from characters.actions import npcs, service, squads
from characters.crests import monogram
from characters.models import Armour, Character, CreatureKind, Weapon
from characters.queries import new_npcs
from characters.queries.names import plural
from characters.queries.service import hiring_of
from characters.queries.squads import default_name
from rulebook import retainers
from rulebook.ladder import AnyRank
from rulebook.working import Sum


@dataclass(frozen=True)
class Recruits:
    """Goons of a `rank`, or creatures of a `kind`, which have their own rank, attack and hide."""

    name: str
    count: int
    rank: AnyRank
    kind: CreatureKind | None
    weapon: Weapon | None
    armour: Armour | None
    employer: Character | None
    as_followers: bool
    squad_name: str

    def usual_squad_name(self, viewer: Viewer) -> str:
        return default_name(viewer, plural(self.name or str(self.kind or "Goon")), self.employer)

    def cost_of_each(self, viewer: Viewer) -> Sum:
        if self.kind:
            notches = new_npcs.creature_notches(viewer, self.kind)
        else:
            notches = new_npcs.goon_notches(viewer, self.rank)
        return retainers.monthly_cost(sum(notches.values()), self.as_followers, viewer.house)


def raise_squad(action: Action, recruits: Recruits) -> list[Character]:
    """Returns its members. They are hidden, like any new NPC, unless they serve the party."""
    squad_name = recruits.squad_name or recruits.usual_squad_name(action)
    members = _make(action, recruits)
    if recruits.employer:
        hiring = hiring_of(action, members, recruits.employer, recruits.as_followers)
        service.enter(action, hiring, new_squad=squad_name)
        members = hiring.newcomers
        squads.form_quietly(action, squad_name, members)
    else:
        squads.form(action, squad_name, members, employer=None)
    return members


def _make(action: Action, recruits: Recruits) -> list[Character]:
    shunned = _letters_worn_beside(action, recruits.employer)
    if recruits.kind:
        return npcs.spawn(action, recruits.kind, recruits.count, recruits.name, quietly=True, shunned=shunned)
    return npcs.invent(
        action,
        recruits.name,
        recruits.rank,
        recruits.count,
        alias=recruits.name,
        quietly=True,
        shunned=shunned,
        weapon=recruits.weapon,
        armour=recruits.armour,
    )


def _letters_worn_beside(action: Action, employer: Character | None) -> set[str]:
    """Those on the tokens of the party, and of the retainers whose colour the recruits will share."""
    if not employer or not employer.is_players:
        return set()
    comrades = Character.objects.open_to(action).active().filter(Q(is_npc=False) | Q(service__employer=employer))
    return {monogram(name) for name in comrades.values_list("name", flat=True)}
