"""The squads that can be sent into a fight with one tick."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef

from campaigns.viewer import Viewer
from characters.models import Character, Retainer, Squad


@dataclass(frozen=True)
class SquadChoice:
    """A squad, with those of its members who are alive and not retired."""

    squad: Squad
    member_ids: list[int]
    serves_the_party: bool

    def __str__(self) -> str:
        return f"{self.squad} ({len(self.member_ids)})"


def squad_choices(gm: Viewer) -> list[SquadChoice]:
    """The party's first, and then the newest."""
    in_squads = Character.objects.filter(campaign=gm.campaign, squad__isnull=False).active()
    living = in_squads.alias(hurts=Count("injuries")).filter(hurts__lte=F("max_injuries"))
    serving = Retainer.objects.filter(character=OuterRef("pk"), with_the_party=True)
    rows = living.annotate(serves=Exists(serving)).order_by("pk").values_list("squad", "squad__name", "serves", "pk")
    members = defaultdict(list)
    for squad_id, name, serves, pk in rows:
        members[squad_id, name, serves].append(pk)
    found = [SquadChoice(Squad(pk=pk, name=name), ids, serves) for (pk, name, serves), ids in members.items()]
    return sorted(found, key=lambda choice: (not choice.serves_the_party, -choice.squad.pk))
