"""Squads and their members, and what a new one is called."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch
from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer
from characters.models import Character, Retainer, Squad
from characters.models.querysets import CharacterQuerySet
from rulebook.house import House

LONGEST_NAME = 70
SQUADS_ON_A_PAGE = 10


@dataclass(frozen=True)
class Muster:
    """A squad with its members, who have their stats."""

    squad: Squad
    members: list[Character]
    employer: Character | None

    @property
    def in_play(self) -> list[Character]:
        return [member for member in self.members if member.in_play]

    @property
    def is_secret(self) -> bool:
        return all(member.hidden for member in self.members)

    @property
    def on_wages(self) -> list[Retainer]:
        """The dead too, who may still be owed."""
        return [member.service for member in self.members if member.is_players]

    @property
    def owed(self) -> int:
        return sum(retainer.owed for retainer in self.on_wages)

    def monthly_cost(self, house: House) -> int:
        return sum(retainer.cost(house).value for retainer in self.on_wages if retainer.character.in_play)

    @property
    def next_payday(self) -> int | None:
        paydays = [retainer.payday for retainer in self.on_wages if retainer.payday and retainer.character.in_play]
        return min(paydays, default=None)


def muster(viewer: Viewer, pk: int) -> Muster:
    """A squad that the viewer does not command is a 404."""
    squad = get_object_or_404(Squad.objects.open_to(viewer), pk=pk)
    members = list(Character.objects.open_to(viewer).filter(squad=squad).with_stats())
    employers = Character.objects.open_to(viewer).filter(retainers__character__squad=squad)
    return Muster(squad, members, employers.with_stats().first())


def in_the_cast(gm: Viewer, page_number: int) -> tuple[Page[Squad], list[Muster]]:
    """One page of the squads, from the newest. Their members have only their injuries."""
    members = Character.objects.select_related("service__employer").prefetch_related("injuries")
    squads = Squad.objects.open_to(gm).order_by("-pk").prefetch_related(Prefetch("members", members))
    page = Paginator(squads, SQUADS_ON_A_PAGE).get_page(page_number)
    musters = []
    for squad in page:
        if listed := list(squad.members.all()):  # It may have been disbanded since it was read.
            musters.append(Muster(squad, listed, listed[0].employer))
    return page, musters


def could_join(viewer: Viewer, employer: Character | None) -> CharacterQuerySet:
    """Those who serve this employer or, with none, the NPCs who serve nobody."""
    npcs = Character.objects.open_to(viewer).active().filter(is_npc=True)
    return npcs.filter(service__employer=employer)


def default_name(viewer: Viewer, words: str, employer: Character | None) -> str:
    """Like "Mercedes's pirates", or "Pirates 2" if there are Pirates already who serve nobody."""
    name = words
    if employer:
        name = f"{employer}'s {name.lower()}"
    name = name[: LONGEST_NAME - 4]
    alongside = Squad.objects.filter(members__in=could_join(viewer, employer))
    taken = {other.casefold() for other in alongside.values_list("name", flat=True)}
    numbered = name
    number = 1
    while numbered.casefold() in taken:
        number += 1
        numbered = f"{name} {number}"
    return numbered


def name_under(squad: Squad, former: Character | None, employer: Character) -> str:
    """A squad that was named for its former employer is named for its new one."""
    if former and squad.name.startswith(f"{former}'s "):
        return f"{employer}{squad.name.removeprefix(former.name)}"[:LONGEST_NAME]
    return squad.name
