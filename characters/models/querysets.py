"""The ways to pick characters, and to load them."""

from typing import TYPE_CHECKING

from django.db import models

from campaigns.text.alphabet import fold
from campaigns.viewer import Viewer
from characters.models.conditions import AppliedCondition
from characters.models.injuries import Injury
from characters.models.progress import Track
from rulebook.health import State

if TYPE_CHECKING:
    from characters.models.people import Character


class CharacterQuerySet(models.QuerySet["Character"]):
    def open_to(self, viewer: Viewer) -> "CharacterQuerySet":
        """Those whose sheets the viewer may read and use: the GM all, and a player their own."""
        rows = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return rows
        return rows.filter(player=viewer.member).defer("gm_notes", "origin", "looks", "want")

    def known_to(self, viewer: Viewer) -> "CharacterQuerySet":
        """Those whom the viewer may know by name: for a player their own, and whoever has been revealed."""
        rows = self.filter(campaign=viewer.campaign)
        if viewer.is_gm:
            return rows
        revealed = models.Q(hidden=False, status__in=[self.model.Status.ACTIVE, self.model.Status.RETIRED])
        return rows.filter(revealed | models.Q(player=viewer.member)).defer("gm_notes")

    def active(self) -> "CharacterQuerySet":
        return self.filter(status=self.model.Status.ACTIVE)

    def party(self) -> "CharacterQuerySet":
        return self.active().filter(is_npc=False)

    def npcs(self) -> "CharacterQuerySet":
        """Without applicants, who are not part of the world until they are hired."""
        return self.filter(is_npc=True).exclude(status=self.model.Status.APPLICANT)

    def with_in_name(self, text: str) -> "CharacterQuerySet":
        """Whatever the case and the accents."""
        if not text:
            return self
        return self.filter(name__folded__contains=fold(text))

    def with_name_starting(self, text: str) -> "CharacterQuerySet":
        """Whatever the case and the accents."""
        return self.filter(name__folded__startswith=fold(text))

    def with_name_like(self, name: str) -> "CharacterQuerySet":
        """The same name, but for its case and accents."""
        return self.filter(name__folded=fold(name))

    def living(self) -> list["Character"]:
        return [character for character in self.prefetch_related("injuries") if character.state is not State.DEAD]

    def with_conditions(self) -> "CharacterQuerySet":
        """For the few who need no other stats."""
        lists = [models.Prefetch("conditions", AppliedCondition.objects.with_effects(), to_attr="condition_list")]
        return self.prefetch_related(*lists)

    def with_stats(self) -> "CharacterQuerySet":
        """With all that the rules ask of a character, in a fixed number of queries."""
        # These fill two cached properties. Written in the call, django-stubs would take them for new attributes.
        lists = [
            models.Prefetch("tracks", Track.objects.select_related("skill"), to_attr="track_list"),
            models.Prefetch("injuries", Injury.objects.all(), to_attr="injury_list"),
        ]
        rows = self.select_related("player", "weapon", "armour", "kind", "service")
        rows = rows.prefetch_related(*lists).with_conditions()
        return rows.defer("weapon__gm_notes", "armour__gm_notes", "kind__gm_notes", "kind__description")
