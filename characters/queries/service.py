"""What would follow if some NPCs entered someone's service. The form shows it, and the action does just that."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.viewer import Viewer
from characters.models import Character, Squad
from characters.queries import squads
from rulebook import retainers
from rulebook.errors import RuleError


@dataclass(frozen=True)
class Hiring:
    employer: Character
    as_followers: bool
    newcomers: list[Character]
    """Those who were picked and whoever serves them, but for those who serve this employer already."""
    brought_along: list[Character]
    """Of the newcomers, those who come because their own employer does."""
    on_new_terms: list[Character]
    """Hirelings of this employer who become followers, or the other way about."""
    whole_squads: dict[Squad, str]
    """Those that come over entire, each with the name that it will have."""
    monthly_cost: int

    @property
    def revealed(self) -> list[Character]:
        """Nobody who serves the party is hidden from it."""
        return [newcomer for newcomer in self.newcomers if newcomer.hidden and self.employer.is_players]

    @property
    def poached(self) -> list[Character]:
        return [newcomer for newcomer in self.newcomers if newcomer.employer and newcomer not in self.brought_along]


def hiring_of(viewer: Viewer, picked: Sequence[Character], employer: Character, as_followers: bool) -> Hiring:
    if employer in picked:
        raise RuleError(f"{employer} cannot enter their own service.", "employer")
    if employer.employer:
        raise RuleError(f"{employer} serves {employer.employer}, and so cannot take anyone on.", "employer")
    candidates = Character.objects.open_to(viewer).with_stats().select_related("service__employer", "squad")
    chosen = list(candidates.filter(pk__in=[character.pk for character in picked]))
    servants = candidates.filter(service__employer__in=chosen, service__payday__isnull=False)
    brought_along = [servant for servant in servants if servant not in chosen and servant.in_play]
    newcomers = [character for character in [*chosen, *brought_along] if character.employer != employer]
    on_new_terms = [
        character
        for character in chosen
        if character.employer == employer and character.service.is_follower != as_followers
    ]
    if not newcomers and not on_new_terms:
        raise RuleError(f"They already serve {employer} on those terms.", "employer")
    costs = [
        retainers.monthly_cost(character.notches_in_all, as_followers, viewer.house).value
        for character in [*newcomers, *on_new_terms]
    ]
    whole_squads = _whole_squads(newcomers, employer)
    return Hiring(employer, as_followers, newcomers, brought_along, on_new_terms, whole_squads, sum(costs))


def _whole_squads(newcomers: Sequence[Character], employer: Character) -> dict[Squad, str]:
    former_employers = {newcomer.squad: newcomer.employer for newcomer in newcomers if newcomer.squad}
    others = Character.objects.filter(squad__in=former_employers).exclude(pk__in=[comer.pk for comer in newcomers])
    split = {staying.squad_id for staying in others.active().living()}
    return {
        squad: squads.name_under(squad, former, employer)
        for squad, former in former_employers.items()
        if squad.pk not in split
    }
