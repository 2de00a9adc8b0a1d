"""The checklist that leads a new GM to a first roll on a player's phone. Each step is ticked by what has happened."""

from dataclasses import dataclass

from campaigns.models import Line, Member
from campaigns.viewer import Viewer
from characters.models import Character
from rulebook.presets import AS_PUBLISHED, PRESETS, Preset


@dataclass(frozen=True)
class Guide:
    player: Member | None
    character: Character | None
    has_rolled: bool

    @property
    def done(self) -> list[bool]:
        return [bool(self.player), bool(self.character), bool(self.player and self.player.joined), self.has_rolled]

    @property
    def step(self) -> int:
        """The first one still to do, counted from 1, or 0 when all are done."""
        for number, is_done in enumerate(self.done, 1):
            if not is_done:
                return number
        return 0


def progress_of(viewer: Viewer, party: list[Character]) -> Guide:
    """It follows the player who has come furthest."""
    played = {character.player_id: character for character in party}
    players = viewer.campaign.members.players()
    furthest = max(players, key=lambda player: (player.pk in played, player.joined), default=None)
    rolls = Line.objects.filter(campaign=viewer.campaign, kind="roll", event__actor__user=None)
    return Guide(furthest, played.get(furthest.pk) if furthest else None, has_rolled=rolls.exists())


def presets_to_offer(viewer: Viewer) -> tuple[Preset, ...]:
    """None once the GM has picked one, or changed any rule."""
    if viewer.campaign.rules.are_chosen or not AS_PUBLISHED.is_in_force(viewer.house):
        return ()
    return PRESETS
