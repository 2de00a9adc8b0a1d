"""A character's history. It goes with the character, when the GM hands them to another player."""

from django.db.models import Exists, OuterRef, Q

from campaigns.models import Line, Subject, stored_name
from campaigns.models.log import LineQuerySet
from campaigns.viewer import Viewer
from characters.models import Character

LEDGER_KINDS = ("money", "gear")


def lines_about(character: Character, viewer: Viewer) -> LineQuerySet:
    """For the GM or the character's present player."""
    lines = Line.objects.seen_by(viewer.member)
    if not viewer.is_gm:
        lines |= _told_to_its_player(character)
    return lines.about(character)


def _told_to_its_player(character: Character) -> LineQuerySet:
    """What stood on the sheet before it was this player's.

    A line for a player and not the GM is that player's own view of a secret, and stays theirs. So does one that is also
    about someone else.
    """
    on_the_sheet = Q(to_player__isnull=False)
    if not character.is_npc:
        # While a character has no player, its lines look like the GM's secrets. These kinds never are.
        on_the_sheet |= Q(kind__in=LEDGER_KINDS)
    others = Subject.objects.filter(line=OuterRef("pk"), model=stored_name(character)).exclude(row_id=character.pk)
    lines = Line.objects.filter(on_the_sheet, ~Exists(others), campaign=character.campaign_id, to_gm=True)
    return lines.without_undone_reveals()
