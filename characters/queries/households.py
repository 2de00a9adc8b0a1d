"""Each character's retainers, applicants and debts."""

from dataclasses import dataclass, field

from django.db.models import Prefetch, QuerySet

from campaigns.viewer import Viewer
from characters.models import Character, Debt, Retainer
from rulebook.house import House


@dataclass
class Household:
    employer: Character
    serving: list[Retainer] = field(default_factory=list)
    applying: list[Retainer] = field(default_factory=list)
    debts: list[Debt] = field(default_factory=list)

    @property
    def owed(self) -> int:
        """To those who still serve. What is owed to those who have left is in `debts`."""
        return sum(retainer.owed for retainer in self.serving)

    def monthly_cost(self, house: House) -> int:
        return sum(retainer.cost(house).value for retainer in self.serving if retainer.character.in_play)


def retainers_of(viewer: Viewer) -> QuerySet[Retainer]:
    """Those who serve, or apply to, a character that the viewer may use. Their characters come with their stats."""
    characters = Character.objects.open_to(viewer)
    retainers = Retainer.objects.filter(employer__in=characters)
    return retainers.prefetch_related(Prefetch("character", characters.with_stats().select_related("squad")))


def households_of(viewer: Viewer) -> list[Household]:
    """Of the viewer's characters in the party, and of any other of theirs who has a retainer or a debt."""
    characters = Character.objects.open_to(viewer)
    retainers = list(retainers_of(viewer))
    debts = list(Debt.objects.filter(employer__in=characters))
    employer_ids = {retainer.employer_id for retainer in retainers} | {debt.employer_id for debt in debts}
    employers = characters.party() | characters.filter(pk__in=employer_ids)
    households = {employer.pk: Household(employer) for employer in employers.with_stats()}
    for debt in debts:
        households[debt.employer_id].debts.append(debt)
    for retainer in retainers:
        household = households[retainer.employer_id]
        if retainer.payday is None:
            household.applying.append(retainer)
        else:
            household.serving.append(retainer)
    return list(households.values())
