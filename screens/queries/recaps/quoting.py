"""Lines that have no facts, such as those that an earlier release wrote, can only be quoted."""

from itertools import groupby

from campaigns.log.facts import Named, stored_name
from campaigns.models import Subject
from campaigns.models.log import LineQuerySet
from campaigns.viewer import Viewer
from characters.models import Character
from characters.queries.audiences import openly
from characters.wording import counted
from journal.text.escaping import escaped
from rulebook.health import State
from screens.queries.recaps.naming import Rows
from screens.queries.recaps.stretches import NO_PART_OF_THE_STORY

MOST_LINES = 150
BLOW_BY_BLOW = ("blow", "exchange", "cards")


def quoted(viewer: Viewer, lines: LineQuerySet) -> list[str]:
    """Paragraphs of the last things that all players were told, by day."""
    told = lines.filter(to_players=True).exclude(kind__in=NO_PART_OF_THE_STORY + BLOW_BY_BLOW)
    latest = list(told.only("day", "text").order_by("-pk")[: MOST_LINES + 1])
    paragraphs = []
    if len(latest) > MOST_LINES:
        paragraphs.append("(The start of this stretch is left out. Narrow the dates for it.)")
    for day, lines_of_day in groupby(reversed(latest[:MOST_LINES]), lambda line: line.day):
        paragraphs.append(f"## {escaped(str(viewer.date(day)))}")
        paragraphs.append("\n".join(f"- {escaped(line.text)}" for line in lines_of_day))
    return paragraphs


def still_hurt(viewer: Viewer, lines: LineQuerySet) -> str:
    """Such a line does not say whom a blow injured, but the sheets of those in it show how they are now."""
    blows = lines.filter(kind__in=("blow", "health"))
    involved = Subject.objects.filter(line__in=blows, model=stored_name(Character)).values("row_id")
    party = list(Character.objects.filter(campaign=viewer.campaign, pk__in=involved).party().with_stats())
    rows = Rows(viewer.campaign, map(Named.of, party))
    sentences = []
    for character in party:
        if character.injury_list and openly(character).players:
            name = rows.for_everyone(Named.of(character))
            if character.state is State.DEAD:
                sentences.append(f"{name} is dead.")
            else:
                sentences.append(f"{name} has {counted(len(character.injury_list), 'injury', 'injuries')}.")
    return " ".join(sentences)
